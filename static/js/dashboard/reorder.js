// Moves a row of the order, by dragging its grip or by keys.

import { send } from "../live/commands.js";

const order = document.getElementById("order");
const leaders = () => [...order.querySelectorAll(".row:not(.follower)")];

function move(row, before) {
  const rows = leaders();
  if (before === rows[rows.indexOf(row) + 1]) return;
  const [who, next] = [row, before].map((each) => each?.id.replace("row-", ""));
  send({ type: "move", who, before: next }, row);
}

export function nudge(row, step) {
  const rows = leaders();
  while (row.matches(".follower")) row = row.previousElementSibling;
  const index = rows.indexOf(row) + step;
  if (index >= 0 && index < rows.length) move(row, rows[step < 0 ? index : index + 1]);
}

// Pointer events, because HTML's own drag and drop does not work under a finger.
order.addEventListener("pointerdown", (start) => {
  const grip = start.target.closest(".grip");
  if (!grip) return;
  start.preventDefault();
  grip.setPointerCapture(start.pointerId);
  const row = grip.closest(".row");
  const scroller = order.parentElement;
  const origin = start.clientY + scroller.scrollTop;
  const drag = new AbortController();
  const listen = (name, act) => addEventListener(name, act, { signal: drag.signal });
  const landing = (y) =>
    leaders().find((other) => {
      const { top, height } = other.getBoundingClientRect();
      return other !== row && y < top + height / 2;
    });
  const showLanding = (spot) => {
    document.querySelector(".landing")?.classList.remove("landing");
    spot?.classList.add("landing");
  };
  const finish = () => {
    drag.abort();
    showLanding(null);
    row.classList.remove("dragged");
    row.style.translate = "";
  };

  listen("pointermove", ({ clientY }) => {
    const { top, bottom } = scroller.getBoundingClientRect();
    if (clientY < top + 20 || clientY > bottom - 20) scroller.scrollTop += clientY < top + 20 ? -12 : 12;
    row.classList.add("dragged");
    row.style.translate = `0 ${clientY + scroller.scrollTop - origin}px`;
    showLanding(landing(clientY) ?? order);
  });
  listen("pointerup", ({ clientY }) => {
    finish();
    move(row, landing(clientY));
  });
  listen("pointercancel", finish);
});
