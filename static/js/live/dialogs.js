// Dialogs that the server renders on request. They are outside the pushed regions, so a push never
// wipes what is being typed.

import { showRefusal } from "./commands.js";
import { morph } from "./paint.js";
import { ask } from "./socket.js";

const dialog = document.getElementById("dialog");

export async function openDialog(name, who, source) {
  const answer = await ask({ ask: "dialog", name, who });
  if (answer.error) return showRefusal(answer, source);
  // The refusal may have been moved into the dialog.
  document.querySelector("main").append(document.getElementById("refusal"));
  dialog.innerHTML = answer.html;
  htmx.process(dialog);
  dialog.dataset.name = name;
  dialog.close();
  dialog.showModal();
  if (!dialog.querySelector("[autofocus]")) initialFocus().focus({ preventScroll: true });
  dialog.scrollTop = 0;
}

// Left alone, the browser would focus Close. On a phone, a field would bring up the keyboard.
function initialFocus() {
  const field = matchMedia("(pointer: fine)").matches && dialog.querySelector("input:not([type])");
  return field || dialog.querySelector("[tabindex]");
}

// A choice that needs one more value, such as Bleed, shows the field for it in place of sending.
dialog.addEventListener("click", ({ target }) => {
  const followUp = document.getElementById(target.dataset.followUp);
  if (!followUp) return;
  followUp.hidden = false;
  followUp.querySelector("input").focus();
});

dialog.addEventListener("keydown", (event) => {
  const followUp = event.key === "Enter" && event.target.closest(".follow-up");
  if (!followUp) return;
  event.preventDefault();
  event.target.form.requestSubmit(followUp.querySelector("button"));
});

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-dialog]");
  if (!opener) return;
  const who = opener.closest("[data-who], [data-combatant]")?.dataset;
  openDialog(opener.dataset.dialog, who?.who ?? who?.combatant, opener);
});

// A card stays open while its counters and effects are tapped, so its numbers follow the fight.
document.addEventListener("live:painted", async () => {
  const numbers = dialog.open && dialog.querySelector("#card-numbers");
  if (!numbers) return;
  const { html } = await ask({ ask: "dialog", name: "card", who: numbers.closest("[data-who]").dataset.who });
  const fresh = new DOMParser().parseFromString(html ?? "", "text/html").getElementById(numbers.id);
  if (fresh && numbers.isConnected) morph(numbers, fresh.innerHTML);
});

// A player's own stat block, with its rolls, takes the place of their card.
dialog.addEventListener("click", async ({ target }) => {
  const card = target.closest("[data-sheet]")?.closest("[data-who]");
  if (!card) return;
  const answer = await ask({ ask: "statblock", who: card.dataset.who });
  if (answer.error) showRefusal(answer, target);
  else card.innerHTML = answer.html;
});

// Ticks or unticks a whole side in a list of combatants.
document.addEventListener("click", ({ target }) => {
  const side = target.dataset.tick;
  const boxes = side ? [...target.parentElement.querySelectorAll(`.${side} input`)] : [];
  const all = boxes.every((box) => box.checked);
  for (const box of boxes) box.checked = !all;
});

// The hit point field is already on the page: the GM types the moment after the tap.
document.addEventListener("opening", ({ target, detail: opener }) => {
  if (target.id !== "hp") return;
  const row = opener.closest("[data-combatant], [data-who]");
  const form = target.querySelector("form");
  form.reset();
  form.elements.who.value = row.dataset.combatant ?? row.dataset.who;
  target.querySelector("h2").textContent = row.querySelector(".name").textContent;
});
