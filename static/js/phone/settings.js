// The phone's own switches. Each is on until it is switched off, and is stored under its id.

import { updateWakeLock } from "../live/wake-lock.js";

for (const toggle of document.querySelectorAll("#settings [type=checkbox]")) {
  toggle.checked = localStorage[toggle.id] !== "off";
  toggle.addEventListener("change", () => {
    localStorage[toggle.id] = toggle.checked ? "on" : "off";
    updateWakeLock();
  });
}

// An iPhone gives web pages no way to vibrate.
document.getElementById("vibration").hidden = !navigator.vibrate;
