// The server's sheet with this phone's waiting results added to it.
import { page } from "./live.js";
import { $, $$, make, signed } from "./page.js";
import { gameOf, outbox, waiting } from "./queue.js";
import { signal } from "./signal.js";

export const here = () => waiting().filter((item) => gameOf(item) === $("#game").dataset.base);

export function sheetNow(lookup) {
  const { state } = page;
  const now = {
    ...state,
    totals: { ...state.totals },
    lines: [...state.lines],
    added: [],
    undone: [],
  };
  const count = (line, sign) => {
    for (const seat in line.points) now.totals[seat] += sign * line.points[seat];
    now.played += sign * line.counts;
  };
  for (const item of here().filter(({ refusal }) => !refusal)) {
    const stored = now.lines.find((line) => line.token === (item.undoes ?? item.token));
    if (item.undoes && stored) {
      count(stored, -1);
      now.lines.splice(now.lines.indexOf(stored), 1);
      now.undone.push(stored.token);
      const before = now.lines.findLast(({ dealer }) => dealer !== null);
      const dealer = before ? lookup?.turns[before.dealer]?.next : now.firstDealer;
      now.dealer = [stored.dealer ?? now.dealer, dealer].find((s) => lookup?.turns[s]) ?? now.dealer;
    } else if (item.result && !stored) {
      count(item.result, 1);
      now.lines.push({ ...item.result, token: item.token, version: 1, item });
      now.added.unshift({ ...item.result, number: item.result.counts ? now.played : "" });
      now.dealer = lookup?.turns[item.result.dealer]?.next ?? now.dealer;
    }
  }
  now.last = now.lines.at(-1);
  now.after = now.last?.token ?? "";
  const reached = lookup?.stopAt && Math.max(...Object.values(now.totals)) >= lookup.stopAt;
  now.full =
    now.added.length > 0 &&
    now.played >= now.atLeast &&
    (reached || now.played >= (now.length ?? Infinity));
  return now;
}

export function showTotals(now, lookup) {
  const sign = lookup.lowestWins ? -1 : 1;
  const totals = Object.values(now.totals).map((total) => total * sign);
  const changedHere = now.added.length || now.undone.length;
  for (const tile of $$("[data-seat]")) {
    const { seat } = tile.dataset;
    const total = now.totals[seat];
    const leads = total * sign === Math.max(...totals) && total * sign > Math.min(...totals);
    $("b", tile).textContent = lookup.signed ? signed(total) : total;
    tile.classList.toggle("ahead", changedHere ? leads : now.ahead.includes(+seat));
  }
}

export function showLines(now) {
  for (const row of $$(".waiting")) row.remove();
  for (const row of $$("[data-line]")) row.hidden = now.undone.includes(row.dataset.line);
  $("#no-lines")?.toggleAttribute("hidden", now.added.length > 0);
  // Until a refusal is settled, nobody knows which deals these will be.
  const numbered = !now.finished && !here().some((item) => item.refusal && !item.agreed);
  const rows = now.added.map(({ number, text }) => {
    const cells = [make("span", "n", numbered ? number : ""), make("span", "", text)];
    return make(
      "li",
      "line waiting",
      make("p", "", ...cells, make("small", "", "waiting to send")),
    );
  });
  if (now.finished) $("#lines").append(...rows.reverse());
  else $("#lines").prepend(...$$(".who"), ...rows);
}

export function showLast(now, unit) {
  const unsent = here().some((item) => !item.refusal);
  const trouble = unsent && (signal.ok ? outbox.trouble : "No signal.");
  const row = now.last && $(`[data-line="${now.last.token}"]`);
  const say = (bold, plain) =>
    $("#last-text").replaceChildren(make("b", "", bold), " ", make("small", "", plain));
  if (now.last?.item) {
    const what = now.last.counts && unit ? `${unit} ${now.played}` : "The result";
    if (trouble) say(trouble, `${what} is kept on this phone.`);
    else say(now.last.text, "not saved yet");
  } else if (row)
    say(
      $("a", row).textContent,
      trouble ? `${trouble} A change is waiting.` : $("small", row).textContent,
    );
  else if (!now.finished)
    say(trouble || "", trouble ? "A change is waiting." : $("#last-text").dataset.empty);
  $("#last").classList.toggle("warn", !!trouble);
  // The line before the oldest one shown is not known here.
  $("#undo").hidden = !now.last || (now.more && now.lines.length < 2);
  $("#again")?.toggleAttribute("hidden", now.undone.length > 0);
}
