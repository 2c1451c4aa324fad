// The messages on the screen's socket: requests matched to their answers, and pushes.

import { setSocketPath, connection, socket } from "./connection.js";

const warning = document.getElementById("connection");
const waiting = new Map();
let requests = 0;
let skew = 0;

export const emit = (name, detail) => document.dispatchEvent(new CustomEvent(`live:${name}`, { detail }));

/** Send a request. If the socket drops before the answer, `again` is sent on the next one. */
export function ask(request, again = request) {
  if (!socket) return Promise.resolve({ error: "Out of touch with the table. Nothing was sent." });
  const id = ++requests;
  socket.send(JSON.stringify({ id, ...request }));
  return new Promise((resolve) => waiting.set(id, { again, resolve }));
}

/** The server's clock, in seconds. The device's own may be minutes out. */
export const serverTime = () => Date.now() / 1000 + skew;

connection.addEventListener("open", () => {
  for (const [id, { again }] of waiting) socket.send(JSON.stringify({ id, ...again }));
  show("live");
  emit("open");
});

connection.addEventListener("lost", () => show("lost"));

connection.addEventListener("message", ({ detail: message }) => {
  if (message.now) skew = message.now - Date.now() / 1000;
  if ("id" in message) {
    waiting.get(message.id)?.resolve(message);
    waiting.delete(message.id);
  } else emit("push", message);
});

function show(state) {
  if (document.body.dataset.link === state) return;
  document.body.dataset.link = state;
  warning.hidden = state === "live";
  const controls = document.getElementById("controls");
  if (controls) controls.disabled = state !== "live";
}

setSocketPath(warning.dataset.socket);
