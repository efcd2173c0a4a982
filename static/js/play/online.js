// What the served play view has and the downloaded file has not: news of edits, downloading and installing.
"use strict";

const canKeep = "serviceWorker" in navigator;
const TIMEOUT_MS = 20_000;

async function fetchInTime(address) {
  const request = new AbortController();
  setTimeout(() => request.abort(), TIMEOUT_MS);
  return fetch(address, { signal: request.signal });
}

// Counts the checks, so that only the latest one is acted on.
let checks = 0;

// Asks for the list until the server answers. Asking also has the service worker keep the page.
async function refresh(pause = 2000) {
  if (document.hidden) return;
  const check = (checks += 1);
  try {
    const reply = await fetchInTime(location.pathname);
    const isGone = [403, 404, 410].includes(reply.status);
    const latest = isGone ? game.latest : listIn(new DOMParser().parseFromString(await reply.text(), "text/html"));
    if (check !== checks) return;
    byId("unchecked").hidden = true;
    byId("gone").hidden = !isGone;
    if (latest.version === game.latest.version) return;
    game.offer(latest);
    view.paint(game);
    view.tell(game.isBehind ? "The list has changed: see the top of the page." : "The list has been brought up to date.");
  } catch {
    // No signal: the game goes on as it is.
    if (check !== checks) return;
    byId("unchecked").hidden = false;
    setTimeout(() => check === checks && refresh(Math.min(2 * pause, 60_000)), pause);
  }
}

// A game that is under way goes into the file, which the server knows nothing of.
async function downloadWithGame(address) {
  view.tell("Putting this game in a file…");
  try {
    const reply = await fetchInTime(address);
    const [before, tag, after] = (await reply.text()).split(/(<script id="carried"[^>]*>)null/);
    if (after === undefined) throw new Error("That is not the file.");
    const carried = JSON.stringify(game.pack()).replaceAll("<", "\\u003c");
    const href = URL.createObjectURL(new Blob([before, tag, carried, after], { type: "text/html" }));
    Object.assign(document.createElement("a"), { href, download: byId("download").dataset.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch {
    view.tell("The file needs the server, which is not answering. Your game is still here.");
  }
}

async function showIfKept() {
  byId("kept").hidden = !(await caches.match(location.pathname, { ignoreVary: true }));
}

document.addEventListener("visibilitychange", () => refresh());
addEventListener("online", () => refresh());
// The service worker marks the copy that it shows when the server is slow or away.
if ("kept" in document.body.dataset) {
  byId("unchecked").hidden = false;
  view.tell("No answer from the server yet, so this is the list as you last saw it.");
  refresh();
}

byId("game").addEventListener("click", (event) => {
  const link = event.target.closest("a[href='play.html']");
  if (!link || !game.underWay) return;
  event.preventDefault();
  downloadWithGame(link.href);
});

byId("cannot-keep").hidden = canKeep;
if (canKeep) {
  navigator.serviceWorker.onmessage = showIfKept;
  navigator.serviceWorker.ready.then((worker) => worker.active.postMessage(location.pathname));
  navigator.serviceWorker.register("/service-worker.js").catch(() => { byId("cannot-keep").hidden = false; });
  showIfKept();
}

addEventListener("beforeinstallprompt", (offer) => {
  offer.preventDefault();
  byId("install").hidden = false;
  byId("install").onclick = () => {
    byId("install").hidden = true;
    offer.prompt();
  };
});
