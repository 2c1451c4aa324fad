// The encounter builder's keyboard and scrolling behaviour.

const search = document.getElementById("search");

// What was typed stays until the server has taken it.
document.addEventListener("accepted", ({ target }) => {
  const form = target.closest?.("form[data-clears]");
  if (form) HTMLFormElement.prototype.reset.call(form); // A trap has a field called "reset".
  if (!target.matches?.("[hx-include='#arrival']")) return;
  // The side and the wave usually hold for the next creature too. These do not.
  for (const field of document.querySelectorAll("#arrival :is([name=count], [name=public_name], [name=templates])")) {
    if (field.type === "checkbox") field.checked = false;
    else field.value = field.defaultValue;
  }
});

// Enter adds the best match, once the results have caught up with the typing.
search.elements.q.addEventListener("keydown", async (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  const query = new URLSearchParams(new FormData(search));
  await htmx.ajax("GET", `${search.getAttribute("hx-get")}?${query}`, { target: "#candidates" });
  document.querySelector("#candidates [name=reference]")?.click();
  event.target.select();
});

// The roster may be off the screen of a phone, and a refusal must not go unseen.
document.addEventListener("htmx:after:swap", ({ target }) => {
  if (target.closest?.("#search")) return;
  document.querySelector("#roster .notice")?.scrollIntoView({ block: "nearest" });
});
