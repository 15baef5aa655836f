// What browsers offer only on https or localhost. Elsewhere these do nothing.
import { $, $$ } from "./page.js";

let wakeLock;
export async function stayAwake(inPlay) {
  const wanted = inPlay && !document.hidden;
  if (wanted === !!wakeLock) return;
  const held = wakeLock;
  wakeLock = wanted ? navigator.wakeLock?.request("screen").catch(() => {}) : undefined;
  (await held)?.release();
}

// Hands the service worker this page as it stands, to reopen it with no network.
export async function keepForOffline({ release, finished }, group) {
  const worker = (await navigator.serviceWorker?.ready)?.active;
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  if (!worker) return;
  const copy = document.documentElement.cloneNode(true);
  for (const passing of $$(".toast, .elsewhere, #notices > *, #questions > *", copy))
    passing.remove();
  worker.postMessage({
    release,
    path: location.pathname,
    group: !finished && $("#game").dataset.base && group,
    html: `<!doctype html>${copy.outerHTML}`,
    files: loaded.filter((name) => name.includes("/static/")),
  });
}
