// Keeps an open page current: by event stream, or by polling while there is none.
import { keepForOffline, stayAwake } from "./app.js";
import { $, $$, on, parse, tell } from "./page.js";
import { ask, heard, signal } from "./signal.js";

const POLL = 2000;
const SILENCE = 35000; // the stream repeats itself every 15 s
const group = location.pathname.match(/^\/g\/\w+\//)?.[0];
export const page = {};

function readState() {
  page.state = JSON.parse($("#state").dataset.state);
  signal.entry = page.state.entry;
}

// Each call would cut off the one before, and on a weak signal none would finish.
const TIME_TO_RELOAD = 30000;
let reloaded = 0;
function reload() {
  if (Date.now() - reloaded < TIME_TO_RELOAD) return;
  reloaded = Date.now();
  location.reload();
}

export function update(html, evenIfOlder) {
  const parts = parse(html);
  const before = page.state;
  const state = JSON.parse($("#state", parts).dataset.state);
  if (state.revision < before.revision && !evenIfOlder) return;
  // The server was upgraded. Choices and the queue outlast a reload.
  if (state.release !== before.release) return reload();
  const focused = document.activeElement.id;
  for (const part of [...parts.children]) {
    const old = document.getElementById(part.id);
    for (const open of $$("details[open][id]", old))
      $(`#${open.id}`, part)?.toggleAttribute("open", true);
    old.replaceWith(part);
  }
  readState();
  tell("sheet", before);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  speak();
  settle();
}

const spokenTotals = () =>
  $$("[data-total]")
    .map((total) => `${total.dataset.total} ${total.textContent}`)
    .join(", ");
const currentWords = () => `${$("h1").textContent}. ${spokenTotals()}`;
let spoken;
export function speak() {
  const text = currentWords();
  if (text !== spoken) $("#said").textContent = text;
  spoken = text;
}

let latest, fetching;
async function catchUp() {
  if (fetching || signal.busy || latest === undefined) return;
  const { revision, always } = latest;
  latest = undefined;
  if (revision <= page.state.revision && !always) return;
  fetching = true;
  const asked = page.state;
  const reply = await ask(location.pathname + location.search);
  fetching = false;
  // A restored database can be at a lower revision than this page.
  if (reply?.ours && reply.status === 200) update(reply.text, asked === page.state);
  else streaming = false;
  catchUp();
}

function hear(revision, always) {
  latest = { revision, always: always || latest?.always };
  catchUp();
}

let retryAfter = POLL;
let stream,
  streaming,
  listened = 0,
  polling;
function listen() {
  hangUp();
  if (document.hidden || signal.gone) return;
  listened = Date.now();
  stream = new EventSource(`${group}events`);
  stream.onmessage = ({ data }) => {
    const first = !streaming;
    streaming = true;
    retryAfter = POLL;
    listened = Date.now();
    heard(true);
    hear(+data, first && +data < page.state.revision && !signal.busy);
  };
  stream.addEventListener("gone", shutOut);
  // EventSource gives up after some errors and not others, so all retries are ours.
  stream.onerror = () => {
    retryAfter *= 2;
    hangUp();
    poll();
  };
}

function hangUp() {
  stream?.close();
  stream = streaming = undefined;
}

async function poll() {
  if (polling || document.hidden || signal.gone) return;
  polling = true;
  const reply = await ask(`${group}revision`);
  polling = false;
  if (reply?.gone) return shutOut();
  if (reply?.ours) hear(+reply.text);
}

function tick() {
  const quiet = Date.now() - listened;
  if (quiet > SILENCE || (!stream && signal.ok && quiet > retryAfter)) listen();
  if (!streaming) poll();
}

function shutOut() {
  signal.gone = true;
  hangUp();
  showStatus();
}

function showStatus() {
  const live = signal.ok && !signal.gone;
  $("#live").className = `sub ${live ? "on" : "off"}`;
  $("#live").textContent = live ? "Live" : signal.gone ? "This link no longer works" : "No signal";
}

function settle() {
  showStatus();
  stayAwake(!page.state.finished);
  keepForOffline(page.state, group);
}

export function follow() {
  spoken = currentWords();
  readState();
  on("written", catchUp);
  on("stale", () => hear(0, true));
  on("signal", () => {
    showStatus();
    if (!signal.ok) hangUp();
    else if (!stream) listen();
  });
  // Hidden tabs hang up, since a browser allows only six connections to one server.
  on("visibilitychange", () => {
    listen();
    poll();
    stayAwake(!page.state.finished);
  });
  addEventListener("offline", poll);
  addEventListener("online", poll);
  // After an upgrade the new worker starts with nothing kept.
  navigator.serviceWorker?.addEventListener("controllerchange", settle);
  setInterval(tick, POLL);
  listen();
  settle();
}

// Play again on one phone takes the others along.
export function followToNextGame(mayLeave = () => true) {
  on("sheet", ({ detail: before }) => {
    if (page.state.next && page.state.next !== before.next && mayLeave())
      location.assign(page.state.next);
  });
}
