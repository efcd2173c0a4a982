// Lists the play views that the service worker has kept, and gives way when the server is back.
"use strict";

function turnOf(path) {
  try {
    return JSON.parse(localStorage.getItem(`forcebuilder.markers:${path}`)).turn;
  } catch {
    return 1;
  }
}

async function gameRow(path) {
  const reply = await caches.match(path, { ignoreVary: true });
  if (!reply) return [];
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  const { name, total } = JSON.parse(page.getElementById("list").textContent);
  const { pairing } = JSON.parse(page.getElementById("occasion")?.textContent ?? "{}");
  const row = document.getElementById("game").content.cloneNode(true);
  row.querySelector("strong").textContent = pairing ? `${name} against ${pairing.opponent}` : name;
  row.querySelector("small").textContent = `${pairing?.title ?? `${total.toLocaleString("en-GB")} points`} · turn ${turnOf(path)}`;
  row.querySelector("a").href = path;
  row.querySelector("a").setAttribute("aria-label", `Play ${name}`);
  return [row];
}

async function listGames() {
  const names = (await window.caches?.keys()) ?? [];
  const paths = names.filter((name) => name.startsWith("game:")).map((name) => name.slice("game:".length));
  const rows = (await Promise.all(paths.reverse().map(gameRow))).flat();
  document.getElementById("games").replaceChildren(...rows);
  document.getElementById("no-games").hidden = rows.length > 0;
}

document.getElementById("again").addEventListener("click", () => {
  if (location.pathname === "/offline") location.assign("/");
  else location.reload();
});
listGames();

// The service worker shows this page in place of another, at that one's address.
if (location.pathname !== "/offline") {
  let isAsking = false;
  const watch = setInterval(async () => {
    if (document.hidden || isAsking) return;
    isAsking = true;
    const request = new AbortController();
    setTimeout(() => request.abort(), 15_000);
    if ((await fetch("/healthz", { signal: request.signal }).catch(() => null))?.ok) giveWay();
    isAsking = false;
  }, 5000);
  // Reloading would cancel a tap on Play.
  let isLeaving = false;
  const giveWay = () => {
    if (!isLeaving) location.reload();
    isLeaving = true;
    clearInterval(watch);
  };
  document.getElementById("games").addEventListener("click", ({ target }) => { isLeaving ||= !!target.closest("a"); });
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  navigator.serviceWorker.onmessage = ({ data }) => data === "answered" && giveWay();
}
