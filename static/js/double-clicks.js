// A double click does a thing once. By its second click the button may be another one, drawn in the
// same place. Buttons that are meant to be clicked again and again are marked `data-repeats`, and
// those that end a turn have a shorter pause of their own.

document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest('button:is([data-send], [hx-post]), form button:not([type="button"])');
    if (event.detail < 2 || !button || button.closest("[data-repeats], [data-turn]")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
