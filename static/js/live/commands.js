// Sends the command of any button or form with `data-send`, and shows a refusal where it was asked.

import { formCommand } from "./forms.js";
import { cues } from "./paint.js";
import { ask, serverTime } from "./socket.js";

// Pushes are quicker than a double click, which would otherwise end two turns.
const REST_MS = 250;
const PROMPT_SECONDS = 1;
const ENDS_TURN = '[data-turn], form[data-turn] [type="submit"]';

const refusal = document.getElementById("refusal");
const said = document.getElementById("said");
const unanswered = new WeakSet();
let resting = null;
let rested = [];
let fade;

// crypto.randomUUID needs HTTPS.
const newKey = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** Resolves to whether the command was accepted. */
export async function send(command, source) {
  // Undo takes back only what this screen has shown.
  if (command.type === "undo") command = { ...command, version: cues.version };
  const endsTurn = source.closest("[data-turn]");
  // Healing lands whoever's turn it is, but a tap that is held up or sent again is tied to its turn.
  const tied = { ask: "command", command: { key: newKey(), ...command, turn: cues.turn } };
  const asked = ask(endsTurn ? tied : { ...tied, any_turn_until: serverTime() + PROMPT_SECONDS }, tied);
  if (endsTurn) rest();
  const spot = source.getBoundingClientRect();
  const answer = await asked;
  if (answer.error) refuse(answer, source, { command, spot });
  else if (answer.said) say(answer.said);
  return !answer.error;
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("button[data-send]");
  if (!button || (button.form && button.type === "submit")) return;
  if (unanswered.has(button)) return;
  const repeats = button.closest("[data-repeats]");
  const dialog = button.closest("dialog:not([data-stay])");
  const command = JSON.parse(button.dataset.send);
  if (command.who === "this") command.who = button.closest("[data-who]").dataset.who;
  if (!repeats) unanswered.add(button);
  const accepted = await send(command, button);
  unanswered.delete(button);
  if (accepted && dialog) dialog.close();
});

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!form.dataset.send) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  const field = form.contains(document.activeElement) ? document.activeElement : form;
  const sent = send(formCommand(form, submitter), field);
  nextInColumn(field)?.focus();
  const accepted = await sent;
  form.ariaBusy = null;
  if (!accepted) return field.focus();
  form.reset();
  form.closest("dialog:not([data-stay])")?.close();
});

function nextInColumn(field) {
  const column = [...(field.closest("[data-column]")?.querySelectorAll("input") ?? [])];
  return column[column.indexOf(field) + 1];
}

function rest() {
  const focused = document.activeElement;
  clearTimeout(resting);
  wake();
  resting = setTimeout(() => {
    resting = null;
    wake();
    if (document.activeElement === document.body) focused.focus({ preventScroll: true });
  }, REST_MS);
  hold();
}

function hold() {
  rested = [...document.querySelectorAll(ENDS_TURN)].filter((button) => button.disabled === false);
  for (const button of rested) button.disabled = true;
}

function wake() {
  for (const button of rested.splice(0)) button.disabled = false;
}

document.addEventListener("live:painting", wake);
document.addEventListener("live:painted", () => resting && hold());

export function refuse({ error, overrule }, source, { command, spot } = {}) {
  // Outside an open dialog everything is inert.
  (document.querySelector("dialog[open]") ?? document.querySelector("main")).append(refusal);
  refusal.showPopover();
  refusal.querySelector("p").textContent = error;
  const button = refusal.querySelector("button");
  button.hidden = !overrule;
  button.onclick = async () => {
    const dialog = refusal.closest("dialog");
    refusal.hidePopover();
    if (await send({ ...command, overrule: true }, source)) dialog?.close();
  };
  const { top, bottom, left } = source.isConnected || !spot ? source.getBoundingClientRect() : spot;
  const below = bottom + refusal.offsetHeight + 8 < innerHeight;
  refusal.style.top = `${below ? bottom + 6 : Math.max(6, top - refusal.offsetHeight - 6)}px`;
  refusal.style.left = `${Math.max(6, Math.min(left, innerWidth - refusal.offsetWidth - 6))}px`;
}

document.addEventListener("input", () => refusal.hidePopover());

function say(text) {
  said.textContent = text;
  clearTimeout(fade);
  fade = setTimeout(() => (said.textContent = ""), 4000);
}
