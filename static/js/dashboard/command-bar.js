// The command bar, and the search in the Add dialog. The server reads the words and says what they would do.

import { send, showRefusal } from "../live/commands.js";
import { ask } from "../live/socket.js";

const barOf = (target) => target.closest(".bar");
const options = (bar) => [...bar.querySelectorAll(".suggestions button")];

async function suggest(bar) {
  const field = bar.querySelector("input");
  const text = field.value;
  const templates = [...bar.parentElement.querySelectorAll('[name="templates[]"]:checked')].map((box) => box.value);
  const answer = await ask({ ask: "suggest", text, templates, adding: bar.hasAttribute("data-adding") });
  if (field.value !== text) return false;
  if (answer.error) showRefusal(answer, field);
  else bar.querySelector(".suggestions").innerHTML = answer.html;
  bar.shownFor = text;
  highlight(bar, bar.querySelector(".suggestions button:not([data-must-pick])"));
  return !answer.error;
}

function highlight(bar, chosen) {
  for (const option of options(bar)) option.classList.toggle("chosen", option === chosen);
}

async function take(bar, option) {
  const field = bar.querySelector("input");
  const text = field.value;
  if (!option.dataset.command) {
    field.value = option.dataset.text;
  } else {
    // Cleared at once, so that the next line can be typed; a refusal puts it back.
    field.value = "";
    if (await send(JSON.parse(option.dataset.command), field)) bar.closest("dialog")?.close();
    else field.value ||= text;
  }
  suggest(bar);
}

document.addEventListener("input", ({ target }) => barOf(target) && suggest(barOf(target)));
document.addEventListener("focusin", ({ target }) => target.matches(".bar input") && suggest(barOf(target)));

// After a template is ticked, typing goes on in the search, whose suggestions then show it.
document.addEventListener("change", ({ target }) => {
  if (target.form?.id === "add-typed" && target.name === "templates[]") target.closest("dialog").querySelector(".bar input").focus();
});

// Keeps the focus in the field, and so the list open.
document.addEventListener("mousedown", (event) => event.target.closest(".suggestions") && event.preventDefault());
document.addEventListener("click", ({ target }) => {
  const option = target.closest(".suggestions button");
  if (option) take(barOf(option), option);
});

document.addEventListener("keydown", async (event) => {
  const bar = event.target.matches(".bar input") && barOf(event.target);
  if (!bar || event.isComposing) return;
  const chosen = () => bar.querySelector(".chosen");
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    event.preventDefault();
    const all = options(bar);
    const from = chosen() ? all.indexOf(chosen()) : step > 0 ? -1 : 0;
    highlight(bar, all.at((from + step) % all.length));
  } else if (event.key === "Tab" && !event.shiftKey && event.target.value) {
    const text = chosen()?.dataset.text;
    if (!text || text === event.target.value) return;
    event.preventDefault();
    event.target.value = text;
    suggest(bar);
  } else if (event.key === "Enter" && event.target.value && !event.repeat) {
    event.preventDefault();
    // Enter can come before the suggestions for the latest text, so wait for those.
    if (bar.shownFor !== event.target.value && !(await suggest(bar))) return;
    if (chosen()) take(bar, chosen());
  }
});
