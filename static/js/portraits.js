// A picture that is pasted or dropped goes to the portrait form, as if it had been chosen there.

const SELECTOR = ".portrait-picker";

/** A screen with no form on show sets this to one that opens it, given where the picture landed. */
export const picker = { open: null };

function give(form, file) {
  const files = new DataTransfer();
  files.items.add(file);
  const input = form.querySelector("input");
  input.files = files.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

async function receive(event, [file]) {
  const shown = event.target.closest?.(SELECTOR) ?? [...document.querySelectorAll(SELECTOR)].find((form) => form.offsetParent);
  if (!file || !(shown || picker.open)) return;
  event.preventDefault();
  const form = shown ?? (await picker.open(event));
  if (form) give(form, file);
}

// Copying from a word processor puts a picture of the text beside the text.
document.addEventListener("paste", (event) => {
  const isText = event.target.matches?.("input:not([type=file]), textarea") && event.clipboardData.getData("text/plain");
  if (!isText) receive(event, event.clipboardData.files);
});
document.addEventListener("drop", (event) => receive(event, event.dataTransfer.files));
document.addEventListener("dragover", (event) => {
  if (event.dataTransfer.types.includes("Files") && (picker.open || document.querySelector(SELECTOR))) event.preventDefault();
});
