// On every page.
import { pointToWaiting } from "./elsewhere.js";
import { $, $$, guard, make, on, toast } from "./page.js";
import { send } from "./queue.js";
import { signal } from "./signal.js";

function refuse(event, why) {
  event.preventDefault();
  event.stopPropagation();
  if (why) toast(why);
}

// Styles stop taps during the guard. This stops keys.
on("click", (event) => $(".guarded") && event.target.closest("button") && refuse(event), true);
on("submit", (event) => event.target.method === "post" && guard(), true);

// On the window, so that whatever can wait in the queue has been taken first.
const NEEDS_SIGNAL = "That needs a signal. Results can still be entered, and wait on this phone.";
const cutOff = (event) => $("#game") && !signal.ok && !event.defaultPrevented;
addEventListener("submit", (event) => cutOff(event) && refuse(event, NEEDS_SIGNAL));
addEventListener(
  "click",
  (event) => cutOff(event) && event.target.closest("a") && refuse(event, NEEDS_SIGNAL),
);

for (const type of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  on(type, ({ detail: { xhr, requestConfig } }) => {
    if (requestConfig.verb !== "post") return;
    const why = xhr.status
      ? "The server could not save that."
      : "No signal, so that may not be saved.";
    toast(
      `${xhr.getResponseHeader("Scorepad-Problem") ?? why} Your choice is still here: try again.`,
    );
  });
}

function offerCopying() {
  for (const button of $$("[data-copy]")) button.hidden = false;
}
on("click", async ({ target }) => {
  const source = target.dataset.copy && $(target.dataset.copy);
  if (!source) return;
  // Plain http has no clipboard object, but copying a selection still works.
  const box = make("textarea", "unseen", source.value ?? source.innerText);
  target.after(box);
  box.select();
  const copied = document.execCommand("copy");
  box.remove();
  target.focus();
  toast(copied ? "Copied." : "This browser would not copy. Select the text instead.");
});

on("submit", async ({ target }) => {
  if ("forget" in target.dataset && window.caches)
    for (const name of await caches.keys()) caches.delete(name);
});
// A page brought back from the browser's memory is out of date, and so are its tokens.
addEventListener(
  "pageshow",
  (event) => event.persisted && location.replace(location.href.split("#")[0]),
);
on("queue", pointToWaiting);
on("sheet", pointToWaiting);
on("sheet", offerCopying);
navigator.serviceWorker?.register("/worker.js").catch(() => {});
for (const field of $$("input[name=time_zone]"))
  field.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
offerCopying();
pointToWaiting();
send();
