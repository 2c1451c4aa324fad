// Real dice are typed straight down a column of fields: a number and Enter each.

import "./paint.js"; // So that a push is painted before it is heard here.

export function nextInColumn(field) {
  const column = [...(field.closest("[data-column]")?.querySelectorAll("[data-in-column]") ?? [])];
  return column[column.findIndex((each) => each.form === field.form) + 1];
}

function focusFirst() {
  const busy = document.activeElement.matches("input, textarea, select, dialog *");
  if (!busy) document.querySelector("#prompts [data-in-column]")?.focus();
}

// Until the column is empty, or the pointer goes elsewhere.
let typing = false;
document.addEventListener("pointerdown", () => (typing = false));

document.addEventListener("live:push", ({ detail: { put = [] } }) => {
  const asked = put.map(([list, id]) => list === "prompts" && document.querySelector(`#${id} [data-in-column]`)).filter(Boolean);
  // A swing's dice are asked for only of someone who has said that they are real.
  const expected = asked.some((field) => field.name !== "total") || (asked.length > 1 && matchMedia("(pointer: fine)").matches);
  typing = expected || (typing && document.querySelector("#prompts [data-in-column]"));
  if (!typing) return;
  // The dialog that asked for them may not have closed yet.
  document.querySelector("dialog[open]")?.addEventListener("close", focusFirst, { once: true });
  focusFirst();
});
