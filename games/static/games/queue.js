// Writes wait here until the server has them. Each has a key of its own, so tabs never clash,
// and two tabs may send the same one: its token has it stored once.
import { $, on, parse, store, tell, toast } from "./page.js";
import { signal, write } from "./signal.js";

const PREFIX = "scorepad.queue.";
const FORMAT = 1;
const { group, key } = document.body.dataset;
export const outbox = { trouble: "" };

export function newToken() {
  return [...crypto.getRandomValues(new Uint8Array(10))]
    .map((n) => n.toString(16).padStart(2, 0))
    .join("");
}

export function waiting() {
  const items = store
    .keys()
    .filter((name) => name.startsWith(PREFIX))
    .map(store.get);
  return items.filter((item) => item?.format === FORMAT).sort((a, b) => a.order - b.order);
}

// A replaced link is mended by opening the new one.
export const gameOf = (item) => `/g/${item.group === group ? key : item.key}/s/${item.number}/`;

function keep(item) {
  if (!store.set(PREFIX + item.token, item))
    toast("This browser will not store results. Keep this page open.");
}

export function push(item) {
  keep({ format: FORMAT, group, key, order: (waiting().at(-1)?.order ?? 0) + 1, ...item });
  changed();
}

// Whatever was entered after `item` now follows the line `instead`.
export function drop(item, instead) {
  store.remove(PREFIX + item.token);
  if (instead !== undefined) relink(item, instead);
}

export function relink(item, instead) {
  const follows = (later) => later.after === item.token && gameOf(later) === gameOf(item);
  for (const later of waiting().filter(follows)) keep({ ...later, after: instead });
}

export function changed() {
  tell("queue");
  send();
}

let sending,
  retry,
  failures = 0;
export async function send() {
  if (sending) return;
  clearTimeout(retry);
  sending = true;
  const stuck = new Set();
  for (let item; (item = next(stuck));) if (!(await deliver(item))) stuck.add(gameOf(item));
  sending = false;
  failures = stuck.size && failures + 1;
  if (failures) retry = setTimeout(send, Math.min(failures, 4) * 1000);
}

// A refused write holds up the later ones of its game, to keep them in order.
function next(stuck) {
  const held = new Set(stuck);
  return waiting().find((item) => {
    if (item.refusal && !item.agreed) held.add(gameOf(item));
    return !item.refusal && !held.has(gameOf(item));
  });
}

function deliver(item) {
  keep({ ...item, tried: true });
  const fields = [...item.fields, ["token", item.token]];
  if (item.after !== undefined) fields.push(["after", item.after]);
  return write(gameOf(item) + item.path, fields, (reply) => {
    const answered = reply?.ours;
    if (answered && reply.status === 200) {
      drop(item);
      tell("stored", { game: gameOf(item), html: reply.text });
    } else if (answered && store.get(PREFIX + item.token)) {
      const { agreed, theirs } = $(".notice", parse(reply.text)).dataset;
      keep({ ...item, refusal: reply.text, agreed: agreed !== undefined, theirs });
      if (agreed !== undefined) relink(item, theirs);
    }
    outbox.trouble = answered || !signal.ok ? "" : troubleWith(reply);
    tell("queue");
    // A refusal means that the sheet has moved. After a 403, reading it renews the CSRF cookie.
    if ([403, 409].includes(reply?.status)) tell("stale");
    return answered;
  });
}

function troubleWith(reply) {
  return (
    reply.problem ??
    (reply.gone ? "This link no longer works: open the new one." : "The server could not save.")
  );
}

addEventListener("storage", (event) => event.key?.startsWith(PREFIX) && changed());
addEventListener("online", send);
on("signal", () => signal.ok && send());
on("visibilitychange", () => document.hidden || send());
