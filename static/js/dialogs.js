// Opens and closes dialogs, and copies addresses.

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-open]");
  if (opener) open(document.getElementById(opener.dataset.open), opener);

  target.closest("[data-close]")?.closest("dialog").close();

  const copier = target.closest("[data-copy]");
  if (copier) copy(document.getElementById(copier.dataset.copy));
});

function open(dialog, opener) {
  dialog.dispatchEvent(new CustomEvent("opening", { bubbles: true, detail: opener }));
  dialog.setAttribute("closedby", "any");
  dialog.showModal();
}

// navigator.clipboard needs HTTPS, which a laptop on the home network does not have.
function copy(field) {
  field.select();
  document.execCommand("copy");
}
