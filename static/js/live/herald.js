// Announces the turn to screen readers, shows banners, and runs the optional turn timer.

import { cues } from "./paint.js";
import { serverTime } from "./socket.js";

const SHOWN_MS = { banner: 2200, news: 5000 };

const herald = document.getElementById("herald");
const timer = document.querySelector(".timer");
const announced = {};
let resuming = true;

document.addEventListener("live:open", () => (resuming = true));

document.addEventListener("live:painted", ({ detail: changed }) => {
  if (changed.says) herald.textContent = changed.says;
  for (const id in SHOWN_MS) if (changed[id] && document.getElementById(id)) raise(id, changed[id]);
  resuming = false;
  if ("deadline" in changed) countDown();
});

// Only what is new is shown: not what a screen missed while away, nor what an undo goes back to.
function raise(id, { fight, version, words }) {
  const [sign, latest] = [document.getElementById(id), announced[id + fight] ?? -1];
  announced[id + fight] = Math.max(version, latest);
  if (resuming || version <= latest) return;
  sign.textContent = words;
  clearTimeout(sign.fade);
  sign.fade = setTimeout(() => (sign.textContent = ""), SHOWN_MS[id]);
}

function countDown() {
  if (!timer || !(cues.deadline || timer.textContent)) return;
  const left = Math.max(0, Math.ceil(cues.deadline - serverTime()));
  const clock = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")} left`;
  timer.textContent = cues.deadline ? (left ? clock : "Time’s up") : "";
  timer.classList.toggle("over", !left);
}

setInterval(countDown, 250);
