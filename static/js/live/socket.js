// The screen's one connection. It notices silence, reconnects, and matches answers to requests.
//
// htmx's own socket extension has no heartbeat and replays whatever was sent while offline, so
// it would play a stale tap into a later turn.

const SILENCE_MS = 5000; // The server speaks at least every three seconds.
const RETRY_MS = 700;
// How long each attempt in turn may take to open. Chromium holds the later ones behind one that
// hangs, so the first gives up early; and after many failures it delays each by up to 5 s.
const PATIENCE_MS = [2200, 2900, 3600, 4300, 5000, 5700, 6400];
const CUT_OFF = 4403;

const root = document.getElementById("connection");
const waiting = new Map();
const attempts = new Map(); // Each with the timer that gives it up.
let socket = null;
let silence, retry;
let requests = 0;
let skew = 0;

const emit = (name, detail) => document.dispatchEvent(new CustomEvent(`live:${name}`, { detail }));

/** Send a request. If the link drops before its answer, `again` is sent on the next link. */
export function ask(request, again = request) {
  if (!socket) return Promise.resolve({ error: "Out of touch with the table. Nothing was sent." });
  const id = ++requests;
  socket.send(JSON.stringify({ id, ...request }));
  return new Promise((resolve) => waiting.set(id, { again, resolve }));
}

/** The server's clock, in seconds. The device's own may be minutes out. */
export const serverTime = () => Date.now() / 1000 + skew;

// An attempt may hang on a dead network or only be slow, so several race and the first to speak wins.
function connect(number = 0) {
  const url = new URL(root.dataset.socket, location.origin.replace("http", "ws"));
  const attempt = new WebSocket(url);
  allow(attempt, PATIENCE_MS[number % PATIENCE_MS.length]);
  attempt.onopen = () => allow(attempt, SILENCE_MS);
  attempt.onmessage = ({ data }) => {
    if (!socket) adopt(attempt);
    hear(JSON.parse(data));
  };
  attempt.onclose = ({ code }) => {
    if (code === CUT_OFF) cutOff();
    else if (attempt === socket) reconnect();
    else show("lost");
  };
  retry = setTimeout(connect, RETRY_MS * (1 + Math.random() / 2), number + 1);
}

function allow(attempt, time) {
  clearTimeout(attempts.get(attempt));
  attempts.set(attempt, setTimeout(giveUp, time, attempt));
}

function giveUp(attempt) {
  abandon(attempt);
  show("lost");
}

function adopt(winner) {
  clearTimeout(retry);
  clearTimeout(attempts.get(winner));
  attempts.delete(winner);
  for (const attempt of attempts.keys()) abandon(attempt);
  socket = winner;
  for (const [id, { again }] of waiting) socket.send(JSON.stringify({ id, ...again }));
  show("live");
}

function abandon(link) {
  clearTimeout(attempts.get(link));
  attempts.delete(link);
  link.onopen = link.onmessage = link.onclose = null;
  link.close();
}

function hangUp() {
  clearTimeout(silence);
  clearTimeout(retry);
  for (const link of [socket, ...attempts.keys()]) if (link) abandon(link);
  socket = null;
}

function reconnect() {
  hangUp();
  show("lost");
  connect();
}

// The page itself says why: a renewed link, a removed seat, a sign-out.
function cutOff() {
  hangUp();
  location.reload();
}

function hear(message) {
  clearTimeout(silence);
  silence = setTimeout(reconnect, SILENCE_MS);
  if (message.now) skew = message.now - Date.now() / 1000;
  if ("id" in message) {
    waiting.get(message.id)?.resolve(message);
    waiting.delete(message.id);
  } else emit("push", message);
}

function show(state) {
  if (document.body.dataset.link === state) return;
  document.body.dataset.link = state;
  root.hidden = state === "live";
  const controls = document.getElementById("controls");
  if (controls) controls.disabled = state !== "live";
  if (state === "live") emit("open");
}

export function follow(path) {
  root.dataset.socket = path;
}

addEventListener("offline", reconnect);
addEventListener("pagehide", hangUp);
addEventListener("pageshow", ({ persisted }) => persisted && reconnect());
// Every module has its listeners by now.
addEventListener("DOMContentLoaded", () => connect());
