// What the served play view has and the downloaded file has not: news of edits, and installing.
"use strict";

const canKeep = "serviceWorker" in navigator;

// Asking for the page again also has the service worker keep it.
async function refresh() {
  if (document.hidden) return;
  try {
    const reply = await fetch(location.pathname);
    if (!reply.ok) return;
    const wasBehind = game.isBehind;
    game.offer(listIn(new DOMParser().parseFromString(await reply.text(), "text/html")));
    view.paint(game);
    if (game.isBehind && !wasBehind) view.tell("The list has changed: see the top of the page.");
  } catch {
    // No signal: the game goes on as it is.
  }
}

async function showIfKept() {
  byId("kept").hidden = !(await caches.match(location.pathname, { ignoreVary: true }));
}

document.addEventListener("visibilitychange", refresh);
addEventListener("online", refresh);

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
