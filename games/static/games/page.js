// What every script needs from the page.
export const $ = (selector, root = document) => root.querySelector(selector);
export const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];
export const on = (type, listener, options) => document.addEventListener(type, listener, options);
export const tell = (type, detail) => document.dispatchEvent(new CustomEvent(type, { detail }));
export const signed = (points) => (points > 0 ? `+${points}` : `${points}`.replace("-", "−"));

export function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

// Such a button removes its notice, so the second half of a double tap would land elsewhere.
export function plainButton(text, action) {
  const onclick = () => {
    guard();
    action();
  };
  return Object.assign(make("button", "", text), { type: "button", onclick });
}

export function parse(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}

export function toast(text) {
  $(".toast")?.remove();
  const note = make("p", "notice warn toast", text);
  note.role = "alert";
  document.body.append(note);
  setTimeout(() => note.remove(), 6000);
}

// Where storage is blocked or full, values last as long as the page does.
const unsaved = new Map();
export const store = {
  get: (key) => JSON.parse(unsaved.get(key) ?? attempt(() => localStorage[key]) ?? null),
  keys: () => [
    ...new Set([...unsaved.keys(), ...(attempt(() => Object.keys(localStorage)) ?? [])]),
  ],
  // True if it will outlast the page.
  set(key, value) {
    unsaved.set(key, JSON.stringify(value));
    return attempt(() => {
      localStorage.setItem(key, unsaved.get(key));
      return unsaved.delete(key);
    });
  },
  remove(key) {
    unsaved.delete(key);
    attempt(() => localStorage.removeItem(key));
  },
};

function attempt(action) {
  try {
    return action();
  } catch {}
}

// The second half of a double tap must hit nothing, even on the next page.
let guardTimer;
export function guard(until = Date.now() + 600) {
  const { classList } = document.documentElement;
  const wait = Math.min(until - Date.now(), 600);
  classList.toggle("guarded", wait > 0);
  attempt(() => (sessionStorage.guard = until));
  clearTimeout(guardTimer);
  guardTimer = setTimeout(() => classList.remove("guarded"), wait);
}
guard(+attempt(() => sessionStorage.guard) || 0);
