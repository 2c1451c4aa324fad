// Keeps the screen on. The Wake Lock API exists only over HTTPS and on localhost. Elsewhere, a page
// that has loaded NoSleep.js plays a silent video instead, which browsers start only from a tap.

const video = !navigator.wakeLock && window.NoSleep ? new NoSleep() : null;
let lock;

// Only a phone has the setting.
export async function updateWakeLock() {
  const wanted = localStorage.awake !== "off" && !document.hidden;
  try {
    if (video) await (wanted ? video.enable() : video.disable());
    else if (!wanted) await lock?.release();
    else if (!lock || lock.released) lock = await navigator.wakeLock?.request("screen");
  } catch {
    // Refused for want of a tap, or to save the battery. The next tap tries again.
  }
}

// Hiding the page releases the lock and stops the video.
document.addEventListener("visibilitychange", updateWakeLock);
document.addEventListener("click", updateWakeLock);
if (!video) updateWakeLock();
