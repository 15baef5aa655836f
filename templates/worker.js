// Keeps the games that this phone has shown, so that they reopen with no network.
const RELEASE = "{{ release }}";
const CACHE = `scorepad-${RELEASE}`;
const PATIENCE = 4000;
const HTML = {
  "Content-Type": "text/html; charset=utf-8",
  "Content-Security-Policy": "default-src 'self'",
};
const NO_SIGNAL = `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark"><title>No signal · Scorepad</title><main><h1>No signal</h1>
<p>This page needs the server. Go back to keep scoring: results wait on this phone.</p></main></html>`;

addEventListener("install", () => skipWaiting());

addEventListener("activate", (event) => event.waitUntil(dropEarlierReleases()));

async function dropEarlierReleases() {
  for (const name of await caches.keys()) if (name !== CACHE) await caches.delete(name);
  await clients.claim();
}

// A page sends itself after each update, which costs no request.
addEventListener(
  "message",
  (event) => event.data.release === RELEASE && event.waitUntil(keep(event.data)),
);

async function keep({ path, html, files, group }) {
  const cache = await caches.open(CACHE);
  await cache.put(path, new Response(html, { headers: HTML }));
  if (group) await cache.put(group, Response.redirect(path));
  for (const file of files)
    if (!(await cache.match(file, { ignoreVary: true }))) await cache.add(file);
}

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(page(request));
  else if (new URL(request.url).pathname.startsWith("/static/")) event.respondWith(file(request));
});

async function page(request) {
  const path = new URL(request.url).pathname;
  const cache = await caches.open(CACHE);
  const kept = await cache.match(path);
  try {
    const slow = new Promise((resolve) => kept && setTimeout(resolve, PATIENCE, kept));
    const reply = await Promise.race([fetch(request), slow]);
    if (reply.status === 404 || reply.status === 410) await cache.delete(path);
    return reply.status >= 502 && kept ? kept : reply;
  } catch {
    return kept ?? new Response(NO_SIGNAL, { status: 503, headers: HTML });
  }
}

async function file(request) {
  const kept = await caches.match(request, { ignoreVary: true });
  // A name with a hash in it never changes. Any other must come from the server if it can.
  if (kept && /\.[0-9a-f]{12}\.\w+$/.test(request.url)) return kept;
  return fetch(request).catch(() => kept ?? Response.error());
}
