// What has been chosen for the deal in play. It outlasts a reload, and knows which deal it was for.
import { $, $$, make, store } from "./page.js";

const name = () => `scorepad.choice.${document.body.dataset.group}.${$("#game").dataset.number}`;
const inputs = () => $$("#entry input:not([type=hidden]), #entry [name=bids]");
const isTick = (input) => input.type === "radio" || input.type === "checkbox";
export const choice = { made: null };

export const isStale = (now) =>
  choice.made && (choice.made.played !== now.played || choice.made.dealer !== now.dealer);

export function remember({ after, played, dealer }, anew) {
  const fields = inputs()
    .filter((input) => input.value && (input.checked || !isTick(input)))
    .map((input) => [input.name, input.value]);
  const basis = choice.made && !anew ? choice.made : { after, played, dealer };
  choice.made = fields.length ? { ...basis, fields } : null;
  if (choice.made) store.set(name(), choice.made);
  else store.remove(name());
}

export function fill(fields) {
  for (const input of inputs()) {
    const values = fields.filter(([field]) => field === input.name).map(([, value]) => value);
    if (isTick(input)) input.checked = !!input.value && values.includes(input.value);
    else input.value = values[0] ?? "";
  }
}

export function restore() {
  choice.made ??= store.get(name());
  if (choice.made) fill(choice.made.fields);
}

export function clear() {
  fill([]);
  choice.made = null;
  store.remove(name());
}

export function staleNotice(now, unit) {
  const button = (id, text) => Object.assign(make("button", "", text), { id, type: "button" });
  const actions = make(
    "div",
    "actions",
    button("clear-choice", "Clear it"),
    button("keep-choice", `Keep it for ${unit} ${now.played + 1}`),
  );
  const text = `The sheet has moved on. Your choice below was made for ${unit} ${choice.made.played + 1}.`;
  return Object.assign(make("div", "notice warn", text, actions), { id: `stale-${now.played}` });
}
