// Whether the server answers. navigator.onLine stays true when it is down, so we go by replies.
import { tell } from "./page.js";

const PATIENCE = 6000;
export const signal = { ok: true, gone: false, busy: 0, entry: "" };

export function heard(ok) {
  if (signal.ok === ok) return;
  signal.ok = ok;
  tell("signal");
}

// Resolves to nothing when there is no answer.
export async function ask(url, fields) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), PATIENCE);
  const headers = { "HX-Request": "true", "Scorepad-Entry": signal.entry || "-" };
  if (fields) headers["X-CSRFToken"] = document.cookie.match(/\bcsrftoken=(\w+)/)?.[1] ?? "";
  try {
    const post = fields && { method: "POST", body: new URLSearchParams(fields) };
    const reply = await fetch(url, { headers, signal: stop.signal, ...post });
    const text = await reply.text();
    const { status } = reply;
    // Only our own replies carry a revision: a Wi-Fi login page says 200 too.
    const ours = reply.headers.has("Scorepad-Revision");
    const problem = reply.headers.get("Scorepad-Problem");
    const gone = reply.headers.has("Scorepad-Gone");
    heard(ours || gone || !!problem || [400, 403, 413, 500].includes(status));
    return { ours, status, text, problem, gone };
  } catch {
    heard(false);
  } finally {
    clearTimeout(timer);
  }
}

// A write's reply brings the new sheet, so live updates hold back until it is in.
export async function write(url, fields, take) {
  signal.busy++;
  try {
    return take(await ask(url, fields));
  } finally {
    signal.busy--;
    tell("written");
  }
}
