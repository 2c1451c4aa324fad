// Keeps one working socket to the server: it notices when the server goes silent, and reconnects.
//
// htmx's own socket extension has no heartbeat and replays whatever was sent while offline, so
// it would play a stale tap into a later turn.

// The server sends something about every two seconds. After QUIET_MS without a message we start
// reconnecting in the background, and after LOST_MS we tell the user.
const QUIET_MS = 2500;
const LOST_MS = 5000;
const RETRY_MS = 700;
// How long each attempt in turn may take to open. Chromium holds the later ones behind one that
// hangs, so the first gives up early; and after many failures it delays each by up to 5 s.
const OPEN_TIMEOUTS_MS = [2200, 2900, 3600, 4300, 5000, 5700, 6400];
const ACCESS_REVOKED = 4403;
// Closing a socket that is still connecting can break all of Safari's sockets until it is restarted
// (WebKit bug 228296). Chromium needs the opposite, since its later attempts wait behind that one.
const IS_WEBKIT = navigator.vendor.startsWith("Apple");
const MAX_LEFT_CONNECTING = 3;

/** Dispatches `open`, `message` and `lost`. */
export const connection = new EventTarget();
/** The socket in use, or null while disconnected. */
export let socket = null;

const attempts = new Map(); // Sockets that have yet to deliver a message, each with its timeout.
const leftConnecting = new Set();
let lastMessageAt = 0;
let path, quietTimer, lostTimer, retryTimer, healthCheck;
let latency = 0;
let refused = false;

const dispatch = (name, detail) => connection.dispatchEvent(new CustomEvent(name, { detail }));

export const setSocketPath = (to) => (path = to);

// An attempt may hang on a dead network or only be slow, so several race. The first to deliver a
// message wins.
function keepConnecting(number = 0) {
  if (refused || leftConnecting.size >= MAX_LEFT_CONNECTING) checkHealth();
  else openSocket(OPEN_TIMEOUTS_MS[number % OPEN_TIMEOUTS_MS.length]);
  retryTimer = setTimeout(keepConnecting, RETRY_MS * (1 + Math.random() / 2) + latency, number + 1);
}

function openSocket(timeout) {
  const attempt = new WebSocket(new URL(path, location.origin.replace("http", "ws")));
  setDeadline(attempt, timeout + 3 * latency);
  attempt.onopen = () => setDeadline(attempt, LOST_MS);
  attempt.onmessage = ({ data }) => receive(attempt, JSON.parse(data));
  attempt.onclose = ({ code }) => {
    if (code === ACCESS_REVOKED) reload();
    else if (attempt === socket) reconnect();
    else {
      refused = true;
      fail(attempt);
    }
  };
}

function setDeadline(attempt, time) {
  clearTimeout(attempts.get(attempt));
  attempts.set(attempt, setTimeout(timeOut, time, attempt));
}

function timeOut(attempt) {
  fail(attempt);
  checkHealth();
}

function fail(attempt) {
  close(attempt);
  if (!socket) dispatch("lost");
}

// An HTTP request is not queued behind sockets, so it can tell a slow network from a dead one. It
// also replaces socket attempts while those are refused, since Firefox delays each by up to a minute.
async function checkHealth() {
  refused = false;
  if (healthCheck) return;
  const [request, began] = [(healthCheck = new AbortController()), performance.now()];
  setTimeout(() => request.abort(), LOST_MS);
  const answer = await fetch("/healthz", { signal: request.signal }).catch(() => null);
  latency = answer ? performance.now() - began : 0;
  healthCheck = null;
  refused = !answer?.ok && !request.signal.aborted;
  if (answer?.ok && !attempts.size) openSocket(OPEN_TIMEOUTS_MS[0]);
}

function receive(from, message) {
  const isNew = from !== socket;
  if (isNew) {
    if (socket) close(socket);
    socket = from;
    forget(from);
  }
  stopConnecting();
  lastMessageAt = Date.now();
  quietTimer = setTimeout(keepConnecting, QUIET_MS);
  lostTimer = setTimeout(reportLost, LOST_MS);
  if (isNew) dispatch("open");
  dispatch("message", message);
}

function stopConnecting() {
  for (const timer of [quietTimer, lostTimer, retryTimer]) clearTimeout(timer);
  for (const attempt of attempts.keys()) close(attempt);
  healthCheck?.abort();
  latency = 0;
  refused = false;
}

function forget(attempt) {
  clearTimeout(attempts.get(attempt));
  attempts.delete(attempt);
}

function close(attempt) {
  forget(attempt);
  attempt.onopen = attempt.onmessage = attempt.onclose = null;
  if (!IS_WEBKIT || attempt.readyState !== WebSocket.CONNECTING) return attempt.close();
  leftConnecting.add(attempt);
  attempt.onopen = () => attempt.close();
  attempt.onclose = () => leftConnecting.delete(attempt);
}

function closeSocket() {
  if (socket) close(socket);
  socket = null;
}

function reportLost() {
  closeSocket();
  dispatch("lost");
}

function disconnect() {
  stopConnecting();
  closeSocket();
}

function reconnect() {
  stopConnecting();
  reportLost();
  keepConnecting();
}

// The reloaded page says why: a renewed link, a removed seat, a sign-out.
function reload() {
  disconnect();
  location.reload();
}

addEventListener("offline", reconnect);
// A sleeping phone runs no timers, and wakes with a socket that looks open and is not.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && (!socket || Date.now() - lastMessageAt > QUIET_MS)) reconnect();
});
addEventListener("pagehide", disconnect);
addEventListener("pageshow", ({ persisted }) => persisted && reconnect());
// By this event, every module has added its listeners.
addEventListener("DOMContentLoaded", () => keepConnecting());
