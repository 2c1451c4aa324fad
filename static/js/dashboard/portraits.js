// A picture dropped on a row is that row's. Pasted or dropped elsewhere, it is the side panel's.

import { openDialog } from "../live/dialogs.js";
import { cues } from "../live/paint.js";
import { picker } from "../portraits.js";

const dialog = document.getElementById("dialog");

function nextForm() {
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      observer.disconnect();
      resolve(dialog.querySelector(".portrait-picker"));
    });
    observer.observe(dialog, { childList: true, subtree: true });
  });
}

picker.open = async ({ type, target }) => {
  const who = (type === "drop" && target.closest("[data-combatant]")?.dataset.combatant) || cues.panel;
  await openDialog("portrait", who, target);
  if (!dialog.open) return null;
  const form = await nextForm();
  nextForm().then((answer) => answer?.querySelector(".error") || dialog.close());
  return form;
};
