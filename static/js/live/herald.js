// Announces the turn to screen readers, shows banners, and runs the optional turn timer.

import { cues } from "./paint.js";
import { serverTime } from "./socket.js";

const BANNER_MS = 2200;

const herald = document.getElementById("herald");
const banner = document.getElementById("banner");
const timer = document.querySelector(".timer");
const announced = {};
let fade;
let resuming = true;

document.addEventListener("live:open", () => (resuming = true));

document.addEventListener("live:painted", ({ detail: changed }) => {
  if (changed.says) herald.textContent = changed.says;
  if (banner && changed.banner) raise(changed.banner);
  resuming = false;
  if ("deadline" in changed) countDown();
});

// Only news gets a banner: not what a screen missed while away, nor what an undo goes back to.
function raise({ fight, version, words }) {
  const isNews = !resuming && version > (announced[fight] ?? -1);
  announced[fight] = Math.max(version, announced[fight] ?? -1);
  if (!isNews) return;
  banner.textContent = words;
  banner.classList.add("shown");
  clearTimeout(fade);
  fade = setTimeout(() => banner.classList.remove("shown"), BANNER_MS);
}

function countDown() {
  if (!timer || !(cues.deadline || timer.textContent)) return;
  const left = Math.max(0, Math.ceil(cues.deadline - serverTime()));
  const clock = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")} left`;
  timer.textContent = cues.deadline ? (left ? clock : "Time’s up") : "";
  timer.classList.toggle("over", !left);
}

setInterval(countDown, 250);
