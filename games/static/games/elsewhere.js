// Results that wait for a game which this page cannot score. Its link may be dead for good.
import { $, $$, make, plainButton } from "./page.js";
import { changed, drop, gameOf, waiting } from "./queue.js";

export function pointToWaiting() {
  const items = waiting().filter((item) => !$("#last") || gameOf(item) !== $("#game").dataset.base);
  const mark = items.map(({ token, refusal }) => token + !refusal).join();
  if (mark === ($(".elsewhere")?.dataset.mark ?? "")) return;
  for (const old of $$(".elsewhere")) old.remove();
  for (const href of new Set(items.map(gameOf))) {
    const notice = noticeFor(
      href,
      items.filter((item) => gameOf(item) === href),
    );
    notice.dataset.mark = mark;
    $("main").prepend(notice);
  }
}

function noticeFor(href, items) {
  const discard = () => {
    if (!confirm("Discard these results? They are not on the score sheet.")) return;
    for (const item of items) drop(item);
    changed();
  };
  const words = ({ result, agreed }) =>
    (result?.text ?? "A change to the sheet") +
    (agreed ? " (already entered on another phone)" : "");
  const open = Object.assign(make("a", "button", "Open the game"), { href });
  return make(
    "div",
    "notice warn elsewhere",
    make("b", "", `Waiting on this phone for game ${items[0].number}`),
    ...items.map((item) => make("p", "", words(item))),
    make("div", "actions", open, plainButton("Discard", discard)),
  );
}
