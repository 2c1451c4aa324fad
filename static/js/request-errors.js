// Says why an htmx request failed. By itself htmx swaps the error page in, or says nothing.

const NO_ANSWER = "The server did not answer. Check the connection, and try again.";
const SIGNED_OUT = "You are signed out. Sign in again in another tab, and what you typed stays here.";

const popover = Object.assign(document.createElement("div"), { id: "request-error", className: "notice error", popover: "auto" });
popover.setAttribute("role", "alert");
// Safari on an iPhone does not close a popover at a tap outside it.
popover.innerHTML = '<p class="grow"></p><button type="button" class="small" popovertarget="request-error">Dismiss</button>';
let failedSource;

document.addEventListener("htmx:after:request", (event) => {
  const { response, text, sourceElement } = event.detail.ctx;
  if (response.raw.ok && !response.raw.redirected) {
    if (sourceElement === failedSource) popover.remove();
    return;
  }
  event.preventDefault();
  show(response.raw.redirected ? SIGNED_OUT : errorText(text), sourceElement);
});

// A request is aborted when a newer one takes its place.
document.addEventListener("htmx:error", ({ detail: { ctx, error } }) => {
  if (ctx && error.name !== "AbortError") show(NO_ANSWER, ctx.sourceElement);
});

// The text of one of our error pages. Any other page comes from a proxy that cannot reach the server.
function errorText(html) {
  const heading = new DOMParser().parseFromString(html, "text/html").querySelector(".card-page h1");
  return heading ? `${heading.textContent}. ${heading.nextElementSibling.textContent}` : NO_ANSWER;
}

function show(words, source) {
  failedSource = source;
  popover.firstChild.textContent = words;
  // While a modal dialog is open, only its contents can be clicked.
  (document.querySelector("dialog[open]") ?? document.querySelector("main")).append(popover);
  popover.showPopover();
}
