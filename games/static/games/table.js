// Scoring at the table. `game` is whist.js or solo.js: it draws its controls and looks results up.
import { choice, clear, fill, isStale, remember, restore, staleNotice } from "./choice.js";
import { follow, followToNextGame, page, speak, update } from "./live.js";
import { $, $$, guard, on, tell, toast } from "./page.js";
import { changed, drop, newToken, push } from "./queue.js";
import { refusals } from "./refusals.js";
import { here, sheetNow, showLast, showLines, showTotals } from "./waiting.js";

export const table = {};

function drawControls(usualDealer) {
  const form = $("#entry");
  const dealer = +($("[name=dealer]:checked", form)?.value ?? usualDealer);
  table.turn = { dealer, ...table.lookup.turns[dealer] };
  table.game.draw(form, table.turn, table.lookup);
}

function readLookup() {
  table.lookup = $("#entry") && JSON.parse($("#entry").dataset.lookup);
  return table.lookup;
}

export function draw() {
  if (!$("#last")) return showNotices($("#notices"), []);
  const { lookup } = table;
  const now = (table.now = sheetNow(lookup));
  showLines(now);
  showLast(now, lookup?.Unit);
  // A refusal comes when it comes, and pushes the controls down.
  if (showNotices($("#notices"), refusals())) guard();
  if (lookup) {
    drawControls(now.dealer);
    showTotals(now, lookup);
    showTurn(now, lookup);
    // A choice left from an earlier deal stays with that deal's dealer, and so its players.
    if (isStale(now) && lookup.turns[choice.made.dealer]) drawControls(choice.made.dealer);
    $("#entry").inert = now.full;
  }
  const questioned = lookup && isStale(now) && !now.full;
  showNotices($("#questions"), questioned ? [staleNotice(now, lookup.unit, draw)] : []);
  tell("drawn");
}

// Notices that still hold are left alone, and so keep the focus.
function showNotices(place, notices) {
  const ids = (list) => [...list].map(({ id }) => id).join();
  const differ = ids(notices) !== ids(place.children);
  if (differ) place.replaceChildren(...notices);
  return differ;
}

function showTurn(now, { names, unit, Unit, leads }) {
  const { dealer, playing, ...turn } = table.turn;
  const out = Object.keys(table.lookup.turns).filter((seat) => !playing.includes(+seat));
  const who = [
    `${names[dealer]} deals`,
    `${names[turn.leads]} ${leads}`,
    ...out.map((seat) => `${names[seat]} sits out`),
  ];
  const deal = `${Unit} ${now.played + 1}${now.length ? ` of ${now.length}` : ""}`;
  $("#heading").textContent = now.full ? `All ${unit}s entered` : deal;
  $("#turn").textContent = now.full ? "Not sent yet" : who.join(" · ");
  for (const needs of $$("[data-playing]")) needs.hidden = needs.dataset.playing !== playing.join();
  for (const link of $$("a[href*='kind=points']")) link.search = `?kind=points&dealer=${dealer}`;
  for (const tile of $$("[data-seat]")) {
    tile.classList.toggle("deals", +tile.dataset.seat === dealer && !now.full);
    tile.classList.toggle("away", !playing.includes(+tile.dataset.seat));
  }
}

function save(form, button) {
  const { now, lookup, turn } = table;
  const data = new FormData(form);
  data.set(button.name, button.value);
  const result = table.game.result(data, turn, lookup, form);
  if (!result) return guard(0);
  for (const name of ["csrfmiddlewaretoken", "token", "after"]) data.delete(name);
  const { after, version } = isStale(now) ? choice.made : now;
  data.set("version", version);
  // Where the dealer decides who plays or speaks, what was on the screen is what counts.
  const sitsOut = turn.playing.length < Object.keys(lookup.turns).length;
  if (sitsOut || data.get("bids")) data.set("dealer", turn.dealer);
  for (const item of here()) if (item.agreed) drop(item);
  clear();
  for (const details of $$("details", form)) details.open = false;
  enqueue({
    path: "add/",
    after,
    fields: [...data].filter(([, value]) => value),
    result: { ...result, dealer: turn.dealer },
  });
  tell("entered");
  warnOfOtherPhone(`If you both entered the same ${lookup.unit}, tap Undo.`);
}

function undo() {
  const { token, version } = table.now.last;
  const item = here().find((item) => item.token === token);
  if (item) {
    drop(item, item.after);
    const now = sheetNow(table.lookup);
    if (table.lookup && item.result.dealer !== now.dealer) {
      fill([["dealer", `${item.result.dealer}`]]);
      remember(now, true);
    }
  }
  // Once it has been sent, only the reply may have been lost.
  if (!item || item.tried)
    enqueue({
      path: "undo/",
      undoes: token,
      fields: [
        ["line", token],
        ["version", version],
      ],
    });
  else changed();
  warnOfOtherPhone("If you both took back the same one, Changes can restore the extra.");
}

// Two people reaching for their phones at once would otherwise act twice without knowing.
const A_MOMENT = 10000;
let movedElsewhere = 0;
function warnOfOtherPhone(advice) {
  if (Date.now() - movedElsewhere < A_MOMENT)
    toast(`Another phone changed the sheet a moment ago. ${advice}`);
  movedElsewhere = 0;
}

function enqueue(item) {
  push({ token: newToken(), number: +$("#game").dataset.number, ...item });
}

function score() {
  follow();
  followToNextGame(() => !here().some((item) => !item.agreed));
  let form;
  const redraw = () => {
    if (form !== $("#entry") && readLookup()) restore();
    form = $("#entry");
    draw();
  };
  redraw();
  on("sheet", ({ detail: before }) => {
    const shown = table.now?.last?.token;
    // A result that is on the sheet was stored, whatever became of its reply.
    for (const item of here()) if ($(`[data-line="${item.token}"]`)) drop(item);
    redraw();
    // A finger already on its way was aimed at the deal before.
    const moved = table.now?.last?.token !== shown;
    if (moved || before.finished !== page.state.finished) guard();
    if (moved) movedElsewhere = Date.now();
  });
  on("stored", ({ detail }) => detail.game === $("#game").dataset.base && update(detail.html));
  on("queue", () => {
    draw();
    speak();
  });
  on("signal", draw);
  on("input", ({ target }) => {
    if (!target.closest("#entry")) return;
    // Picking another caller or call, with the notice in view, is choosing for the new deal.
    const anew =
      ["caller", "call"].includes(target.name) &&
      choice.made?.fields.some(([name]) => name === target.name);
    remember(table.now, anew || !isStale(table.now));
    draw();
  });
  on("refilled", () => {
    remember(table.now, true);
    draw();
  });
  on("submit", (event) => {
    const { target, submitter } = event;
    const held = "afterQueue" in target.dataset && here().some((item) => !item.agreed);
    if (target.id === "entry") save(target, submitter);
    else if (target.id === "last") undo();
    else if (held) toast("Results are still waiting on this phone. They must be sent first.");
    else return;
    event.preventDefault();
  });
}

export function start(game) {
  table.game = game;
  if ($("#game")) return score();
  // A correction: the same controls, sent by htmx.
  const redraw = () => readLookup() && drawControls($("#entry").dataset.dealer);
  on("input", redraw);
  on("htmx:afterSwap", redraw);
  redraw();
}
