// Announces the turn to screen readers, shows banners, and runs the optional turn timer.

import { cues } from "./paint.js";
import { serverTime } from "./socket.js";

const SHOWN_MS = { banner: 2200, news: 5000 };

const announcer = document.getElementById("announcer");
const timer = document.querySelector(".timer");
const announced = {};
let reconnecting = true;

document.addEventListener("live:open", () => (reconnecting = true));

document.addEventListener("live:painted", ({ detail: changed }) => {
  if (changed.says) announcer.textContent = changed.says;
  for (const id in SHOWN_MS) if (changed[id] && document.getElementById(id)) showOnce(id, changed[id]);
  reconnecting = false;
  if ("deadline" in changed) countDown();
});

// Only what is new is shown: not what a screen missed while away, nor what an undo goes back to.
function showOnce(id, { fight, version, words }) {
  const [element, latest] = [document.getElementById(id), announced[id + fight] ?? -1];
  announced[id + fight] = Math.max(version, latest);
  if (reconnecting || version <= latest) return;
  element.textContent = words;
  clearTimeout(element.fade);
  element.fade = setTimeout(() => (element.textContent = ""), SHOWN_MS[id]);
}

function countDown() {
  if (!timer || !(cues.deadline || timer.textContent)) return;
  const left = Math.max(0, Math.ceil(cues.deadline - serverTime()));
  const clock = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")} left`;
  timer.textContent = cues.deadline ? (left ? clock : "Time’s up") : "";
  timer.classList.toggle("over", !left);
}

setInterval(countDown, 250);
