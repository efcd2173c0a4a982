// Lists the play views that the service worker has kept.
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
  const row = document.getElementById("game").content.cloneNode(true);
  row.querySelector("strong").textContent = name;
  row.querySelector("small").textContent = `${total.toLocaleString("en-GB")} points · turn ${turnOf(path)}`;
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
