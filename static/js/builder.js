// The encounter builder's keyboard and scrolling behaviour.

const search = document.getElementById("search");

// What was typed stays until the server has taken it.
document.addEventListener("accepted", ({ target }) => target.closest?.("form[data-clears]")?.reset());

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
