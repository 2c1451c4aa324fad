// Keyboard shortcuts. Most press the button that has them in `data-key`, so a key does only what is on offer.

import { cues } from "../live/paint.js";
import { pick } from "./panel.js";
import { nudge } from "./reorder.js";

const STEPS = { ArrowUp: -1, ArrowDown: 1, k: -1, j: 1 };

// Space presses a button that was reached with Tab. After a click it must not press that one again.
let tabbing = false;
document.addEventListener("pointerdown", () => (tabbing = false));

// An empty field for a roll gets the focus unasked, so it takes only what can start a roll.
function isTyping({ key, target }) {
  if (target.matches("#prompts [name=total]:placeholder-shown")) return /^[\dd+-]$/i.test(key);
  // The field of a dialog that has just closed keeps the focus until the next frame.
  return target.matches("input, select, textarea") && !target.closest("dialog");
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Tab") tabbing = true;
  if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
  if (key === "Escape" && target.matches("input")) return target.blur();
  if (isTyping(event)) return;
  if (key === " " && target.matches("button, a, summary")) {
    if (tabbing) return;
    target.blur();
  }

  const modified = event.ctrlKey || event.metaKey;
  if (STEPS[key] && !modified) {
    event.preventDefault();
    return step(STEPS[key], event.altKey || event.shiftKey);
  }
  const undoing = modified && key.toLowerCase() === "z";
  if ((modified && !undoing) || event.altKey) return;
  const name = undoing ? (event.shiftKey ? "y" : "z") : key === " " ? "n" : key.toLowerCase();
  const control = document.querySelector(`[data-key="${CSS.escape(name)}"]`);
  if (!control) return;
  event.preventDefault();
  if (control.matches("input")) control.focus();
  else if (!event.repeat) control.click();
});

function step(direction, moving) {
  const rows = [...document.querySelectorAll("#order [data-combatant]")];
  const index = rows.findIndex((row) => row.dataset.combatant === (cues.picked ?? cues.current));
  if (moving) return rows[index] && nudge(rows[index], direction);
  const next = rows.at((index + direction) % rows.length);
  if (!next) return;
  pick(next.dataset.combatant);
  next.scrollIntoView({ block: "nearest" });
}
