// Keeps each play view that has been opened, and one page that lists them. Nothing else is kept.
// A page has a cache of its own, with the files that it uses, so it never outlives them.
"use strict";

const SITE = "site:{{ release }}";
const GAME = "game:";
const OFFLINE = "{% url 'rosters:offline' %}";
const STATIC = "{% get_static_prefix %}";
// With one bar of signal a request may hang rather than fail.
const PATIENCE_MS = 3000;

const kept = (path) => caches.match(path, { ignoreVary: true });
const isGone = (reply) => reply.status === 404 || reply.status === 410;
const isUnreachable = (reply) => [502, 503, 504].includes(reply.status);

// Counts sign-outs and deletions, so that a page that was on its way is not kept after one.
let forgettings = 0;

async function keep(name, path, reply) {
  const named = [...(await reply.clone().text()).matchAll(/<(?:link|script|img) [^>]*(?:href|src)="([^"]+)"/g)];
  const files = new Set(named.map((match) => match[1]).filter((file) => file.startsWith(STATIC)));
  const cache = await caches.open(name);
  await cache.addAll(files);
  await cache.put(path, reply);
  for (const request of await cache.keys()) {
    const { pathname } = new URL(request.url);
    if (pathname !== path && !files.has(pathname)) await cache.delete(request, { ignoreVary: true });
  }
}

async function forget(prefix) {
  for (const name of await caches.keys()) if (name.startsWith(prefix)) await caches.delete(name);
}

// `reply` is the server's answer, and `done` settles once the cache agrees with it.
function fetchGame(path, request = path) {
  const before = forgettings;
  const reply = fetch(request);
  const done = reply.then(async (answer) => {
    if (answer.ok && !answer.redirected) await keep(GAME + path, path, answer.clone());
    if (isGone(answer) || forgettings !== before) await caches.delete(GAME + path);
  });
  return { reply, done: done.catch(() => {}) };
}

async function play(event, path) {
  const { reply, done } = fetchGame(path, event.request);
  event.waitUntil(done);
  const spare = await kept(path);
  if (!spare) return orOffline(reply);
  const fresh = reply.then((answer) => (answer.status < 500 && answer.status !== 429 ? answer : spare), () => spare);
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, spare))]);
}

async function orOffline(reply) {
  const answer = await reply.catch(() => null);
  if (answer && !isUnreachable(answer)) return answer;
  const page = await kept(OFFLINE);
  return page ? new Response(page.body, { status: 503, headers: page.headers }) : answer ?? Response.error();
}

addEventListener("install", (event) => {
  event.waitUntil((async () => {
    const reply = await fetch(OFFLINE);
    if (!reply.ok) throw new Error(`${OFFLINE} answered ${reply.status}`);
    await keep(SITE, OFFLINE, reply);
    const games = (await caches.keys()).filter((name) => name.startsWith(GAME));
    await Promise.all(games.map((name) => fetchGame(name.slice(GAME.length)).done));
    await skipWaiting();
  })());
});

addEventListener("activate", (event) => {
  event.waitUntil((async () => {
    for (const name of await caches.keys()) if (name.startsWith("site:") && name !== SITE) await caches.delete(name);
    await clients.claim();
  })());
});

// A play view says that it is open, since the first one loads before this worker does.
addEventListener("message", (event) => {
  event.waitUntil((async () => {
    // One that was still loading as this worker began was missed by the first claim.
    await clients.claim();
    if (!(await kept(event.data))) await fetchGame(event.data).done;
    event.source.postMessage("kept");
  })());
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (origin !== location.origin) return;
  if (request.method === "POST") {
    const leaving = /^\/account\/(?:sign-out|delete)$|^(\/forces\/\w+\/)delete$/.exec(pathname);
    if (!leaving) return;
    forgettings += 1;
    event.waitUntil(forget(GAME + (leaving[1] ?? "")));
  } else if (request.method !== "GET") {
    return;
  } else if (pathname.startsWith(STATIC)) {
    {% if debug %}// In development a file's name doesn't change with its content.
    return event.respondWith(fetch(request).catch(() => kept(pathname)));{% endif %}
    event.respondWith(kept(pathname).then((file) => file ?? fetch(request)));
  } else if (pathname.endsWith("/play")) {
    event.respondWith(play(event, pathname));
  } else if (request.mode === "navigate") {
    event.respondWith(orOffline(fetch(request)));
  }
});
