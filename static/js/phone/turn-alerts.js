// Alerts a player with a flash, a tune and a vibration: their turn, a question, or being on deck.

const TUNES = { turn: [660, 880], asked: [880, 660, 880], deck: [520] };
const BUZZES = { turn: [200, 80, 200], asked: [90, 60, 90, 60, 90], deck: [70] };

const title = document.title;
const resumeHint = document.getElementById("resume-sound");
const soundIsOn = () => localStorage.sound !== "off";
let audio;
let loaded = false;

// Browsers allow sound only from a tap. After a lock or a call an iPhone interrupts the context, and
// may never resume it, so a tap replaces one that is not running.
function startAudio() {
  if (audio?.state === "running" || !soundIsOn()) return;
  audio?.close();
  audio = new AudioContext();
  audio.onstatechange = showHint;
  audio.resume().catch(showHint);
}

function showHint() {
  resumeHint.hidden = !audio || audio.state === "running" || !soundIsOn();
}

for (const name of ["click", "keydown"]) addEventListener(name, startAudio);
document.addEventListener("change", showHint);
document.addEventListener("visibilitychange", () => document.hidden || audio?.resume().catch(showHint));

document.addEventListener("live:painted", ({ detail: changed }) => {
  if (!("call" in changed)) return;
  const { kind, words } = changed.call ?? {};
  document.title = kind ? `▶ ${words} · ${title}` : title;
  if (kind && loaded) call(kind);
  loaded = true;
});

function call(kind) {
  if (kind !== "deck") {
    document.body.classList.add("flash");
    setTimeout(() => document.body.classList.remove("flash"), 1100);
  }
  if (!soundIsOn() || !audio) return;
  navigator.vibrate?.(BUZZES[kind]);
  if (audio.state !== "running") return; // Or the tune would play whenever it next resumes.
  TUNES[kind].forEach((frequency, beat) => chime(frequency, audio.currentTime + beat * 0.15));
}

function chime(frequency, at) {
  const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
  const volume = new GainNode(audio);
  volume.gain.setValueAtTime(0.25, at).exponentialRampToValueAtTime(0.001, at + 0.4);
  tone.connect(volume).connect(audio.destination);
  tone.start(at);
  tone.stop(at + 0.4);
}
