// Calls a player back to the table: their turn, their trigger, or being on deck.

const TUNES = { turn: [660, 880], asked: [880, 660, 880], deck: [520] };
const BUZZES = { turn: [200, 80, 200], asked: [90, 60, 90, 60, 90], deck: [70] };

const title = document.title;
const toggle = document.getElementById("sound");
let audio;
let loaded = false;

toggle.checked = localStorage.sound !== "off";
toggle.addEventListener("change", () => (localStorage.sound = toggle.checked ? "on" : "off"));

// Browsers allow sound and vibration only once the page has been touched.
for (const touch of ["click", "keydown"]) addEventListener(touch, () => (audio ??= new AudioContext()).resume());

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
  if (!toggle.checked || !audio) return;
  navigator.vibrate?.(BUZZES[kind]);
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
