// The bidding, call by call. The server says what is legal; this only carries its answer to the controls.
import { BIDDING, choice, fill, isStale } from "./choice.js";
import { $, make, on, store, toast } from "./page.js";
import { signal } from "./signal.js";
import { table } from "./table.js";

const CUT_OFF = "No signal, so enter the contract yourself.";
const panel = $("#bidding");
let contract = {};
let shown; // the deal that the panel was last asked for

// htmx starts up by itself only in a page that has finished loading.
if (document.readyState !== "complete")
  await new Promise((loaded) => addEventListener("load", loaded));
await new Promise((onload, onerror) => {
  const { content } = $("#htmx-later");
  document.head.append(
    $("meta", content),
    Object.assign(make("script", ""), {
      src: $("script", content).getAttribute("src"),
      onload,
      onerror,
    }),
  );
});

export function open() {
  store.set(BIDDING, true);
  shown = undefined;
  follow();
  scrollTo(0, 0);
}

// The calls are kept only with the contract that they ended in.
export function agreesWith(data) {
  return (
    contract.kind &&
    ["call", "caller", "partner"].every((name) => {
      const open = name === "caller" && contract.kind === "general_misere";
      return open || (data.get(name) ?? "") === (contract[name] ?? "");
    })
  );
}

function follow() {
  const wanted = store.get(BIDDING) && $("#entry") && !table.now.full;
  if (!wanted || !signal.ok) return close();
  const { dealer } = table.turn;
  const deal = [table.now.played, table.now.version, dealer].join();
  // Calls made for a deal that another phone has since entered stay until their owner decides.
  if (isStale(table.now) || (deal === shown && (choice.made || !$("[name=bids]", panel)?.value)))
    return;
  const sameTable = !shown || deal === shown;
  shown = deal;
  contract = {};
  panel.replaceChildren();
  const values = { dealer, bids: sameTable ? $("#entry").bids.value : "" };
  htmx
    .ajax("GET", `${$("#game").dataset.base}bidding/`, { source: panel, target: panel, values })
    .catch(() => {});
}

function close() {
  if ($(".speaking") && !signal.ok) toast(CUT_OFF);
  if (signal.ok || !contract.kind) empty();
}

function empty() {
  panel.replaceChildren();
  shown = undefined;
}

on("htmx:beforeSwap", ({ detail }) => {
  if (detail.target !== panel || detail.xhr.status === 200) return;
  // The calls no longer fit the table, so they start again.
  detail.shouldSwap = false;
  if (!$("#entry").bids.value) return;
  $("#entry").bids.value = "";
  open();
});

on("htmx:afterSwap", ({ detail }) => {
  const form = $("form", panel);
  const entry = $("#entry");
  if (detail.target !== panel || !form || !entry) return;
  const wasTapped = detail.requestConfig.elt !== panel;
  contract = JSON.parse(form.dataset.contract);
  if (wasTapped) {
    const kept = (choice.made?.fields ?? []).filter(([name]) => ["dealer", "note"].includes(name));
    fill([...kept, ...["call", "caller", "partner"].map((name) => [name, contract[name]])]);
    $("#speaker").focus({ preventScroll: true });
  }
  entry.bids.value = form.bids.value;
  entry.bids.dispatchEvent(new Event("input", { bubbles: true }));
});

for (const type of ["htmx:sendError", "htmx:timeout"]) {
  on(type, ({ detail }) => {
    if (detail.target !== panel) return;
    panel.replaceChildren();
    toast(CUT_OFF);
  });
}

on("click", (event) => {
  if (event.target.id !== "quick-entry") return;
  event.preventDefault();
  store.remove(BIDDING);
  close();
});
on("entered", () => {
  contract = {};
  empty();
  follow();
});
on("drawn", follow);
