// Solo Whist's controls. Every payment is looked up in the tables that the server put in the page.
import { BIDDING, isStale } from "./choice.js";
import { update } from "./live.js";
import { $, $$, on, signed, store, toast } from "./page.js";
import { signal, write } from "./signal.js";
import { start, table } from "./table.js";
import { here } from "./waiting.js";

function draw(form, turn, { calls, names }) {
  if (!form.elements.call) return;
  for (const radio of $$("[name=caller], [name=partner]", form)) {
    radio.disabled =
      !turn.playing.includes(+radio.value) ||
      (radio.name === "partner" && radio.value === form.caller.value);
    if (radio.disabled) radio.checked = false;
  }
  const call = calls[form.call.value];
  const caller = form.caller.value;
  const missing = !caller
    ? "choose who"
    : !call
      ? "choose the call"
      : call.pair && !form.partner.value && "choose the partner";
  for (const button of $$(".results button", form)) {
    const pays = call?.pays[button.value]?.[0];
    button.disabled = !!missing;
    button.className = `${pays > 0 ? "made" : ""} ${button.value === `${call?.target}` ? "target" : ""}`;
    $("small", button).textContent = pays ? signed(pays) : "";
  }
  const needs = call?.needs
    ? `${call.pair ? "they need" : `${names[caller]} needs`} ${call.needs} · `
    : "";
  $("#hint").textContent =
    call && !call.needs
      ? "above, choose who lost"
      : missing
        ? `${missing} first`
        : `${needs}a tap saves`;
  if (call?.callerLeads && caller) turn.leads = caller;
}

function result(data, turn, { calls, names, passedCounts }) {
  const passed = data.get("kind") === "passed";
  if (passed) for (const name of ["call", "caller"]) data.delete(name);
  const call = calls[data.get("call")];
  if (!call?.pair) data.delete("partner");
  if (!call?.trump) data.delete("trump");
  if (!bidding?.agreesWith(data)) data.delete("bids");
  if (passed) return { points: {}, counts: passedCounts, text: "All passed" };
  const side = [data.get("caller"), ...data.getAll("partner")];
  const tricks = data.get("tricks");
  const [own, opponents] = call.pays[tricks ?? data.get("made") ?? data.get("kind")];
  const ending = tricks
    ? `, ${tricks} trick${tricks === "1" ? "" : "s"}`
    : own > 0
      ? " made"
      : " failed";
  return {
    points: Object.fromEntries(
      turn.playing.map((seat) => [seat, side.includes(`${seat}`) ? own : opponents]),
    ),
    counts: true,
    text: `${side.map((seat) => names[seat]).join(" & ")} · ${call.name}${ending}`,
  };
}

// Shows the other phones what is being played. If it gets lost, nothing is.
let announcing;
function announce() {
  const data = new FormData($("#entry"));
  if (!signal.ok || here().length || isStale(table.now) || !data.has("call") || !data.has("caller"))
    return;
  data.set("after", table.now.after);
  write(`${$("#game").dataset.base}contract/`, data, (reply) => reply?.ours && update(reply.text));
}

let bidding;
async function bid() {
  // Fetched only for the tables that bid this way.
  bidding = await import("./bidding.js").catch(() => toast("The bidding needs a signal."));
  bidding?.open();
}

start({ draw, result });
if ($("#game")) {
  on("input", ({ target }) => {
    clearTimeout(announcing);
    if (target.closest("#entry")) announcing = setTimeout(() => $("#entry") && announce(), 400);
  });
  on("entered", () => clearTimeout(announcing));
  on("click", (event) => {
    if (event.target.id !== "bid" || !signal.ok) return;
    event.preventDefault();
    bid();
  });
  if ($("#entry") && (store.get(BIDDING) || $("#bidding form"))) bid();
}
