// What has been chosen for the deal in play. It outlasts a reload, and knows which deal it was for.
import { $, $$, make, plainButton, store } from "./page.js";

const name = () => `scorepad.choice.${document.body.dataset.group}.${$("#game").dataset.number}`;
const inputs = () => $$("#entry input:not([type=hidden]), #entry [name=bids]");
const isTick = (input) => input.type === "radio" || input.type === "checkbox";
// Set while this phone wants the bidding call by call.
export const BIDDING = `scorepad.bidding.${document.body.dataset.group}`;
export const choice = { made: null };

export const isStale = (now) =>
  choice.made && ["played", "dealer", "version"].some((part) => choice.made[part] !== now[part]);

export function remember({ after, played, dealer, version }, anew) {
  const fields = inputs()
    .filter((input) => input.value && (input.checked || !isTick(input)))
    .map((input) => [input.name, input.value]);
  const basis = choice.made && !anew ? choice.made : { after, played, dealer, version };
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

export function staleNotice(now, unit, redraw) {
  const answer = (text, action) => plainButton(text, () => redraw(action()));
  const actions = make(
    "div",
    "actions",
    answer("Clear it", clear),
    answer(`Keep it for ${unit} ${now.played + 1}`, () => remember(now, true)),
  );
  const text =
    choice.made.played === now.played
      ? "The dealer, the players or the rules changed after you chose. Check your choice."
      : `The sheet has moved on. Your choice was made for ${unit} ${choice.made.played + 1}.`;
  const id = `stale-${now.after}-${now.played}-${now.dealer}-${now.version}`;
  return Object.assign(make("div", "notice warn", text, actions), { id });
}
