// The editor's controls. `data-edit="name?values"` is an edit, and a link to "?..." opens a panel.
"use strict";

const wide = matchMedia("(min-width: 56rem)");
const panel = () => document.querySelector("#panel > *");
let searchTimer;

// A mouse counts its own double clicks. A finger's are told by time and place.
document.addEventListener("pointerdown", (event) => {
  document.body.toggleAttribute("data-once", event.pointerType !== "mouse");
});

document.addEventListener("click", (event) => {
  const control = event.target.closest("button[data-edit], a[href]");
  if (!control || (control.href && (event.ctrlKey || event.metaKey || event.shiftKey))) return;
  // A double click does one thing, except on buttons that are made to be pressed again and again.
  if (event.detail > 1 && !("repeat" in control.dataset)) return event.preventDefault();
  heldLink = null;
  if (control.href) return follow(control, event);
  clearTimeout(searchTimer);
  const field = document.getElementById(control.dataset.with);
  const edit = { path: control.dataset.edit, values: field ? { [field.name]: field.value } : {}, label: describe(control), shows: control.dataset.shows };
  if ("inTurn" in control.dataset) takeTurn(edit);
  else pendingTotal.add(outbox.add(edit), control);
});

// What the bar adds may be out of sight, so `data-shows` names the list that will end with it.
outbox.addEventListener("saved", ({ detail: edit }) => {
  const added = document.getElementById(edit.shows)?.lastElementChild;
  if (!added) return;
  folded.remove(added.closest(".squad").id);
  showFolds();
  added.scrollIntoView({ block: "nearest" });
});

// A squad stays folded on this device.
const folded = new StoredRecords("folded");

function fold(squad, isFolded) {
  squad.classList.toggle("folded", isFolded);
  squad.querySelector(".fold")?.setAttribute("aria-expanded", !isFolded);
}

function showFolds() {
  const ids = folded.all().map(({ id }) => id);
  for (const squad of document.querySelectorAll(".squad:has(.fold)")) fold(squad, ids.includes(squad.id));
}
showFolds();
outbox.addEventListener("swapped", showFolds);

document.addEventListener("click", ({ target }) => {
  if (target.matches(".fold")) {
    const squad = target.closest(".squad");
    fold(squad, !squad.matches(".folded"));
    if (squad.matches(".folded")) folded.put(squad.id, { id: squad.id });
    else folded.remove(squad.id);
  } else if (target.dataset.step) {
    const field = document.getElementById(target.getAttribute("aria-controls"));
    field.value = Math.max(1, (parseInt(field.value) || 0) + Number(target.dataset.step));
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
});

// Buttons with `data-in-turn` act on each item of the list #turns in turn, such as figures that
// are taking chits from a bag. The page moves on at each tap, without waiting for the reply.
function turnsLeft() {
  const taken = new Set(outbox.edits.map((edit) => edit.turn));
  return [...document.querySelectorAll("#turns > li")].filter((turn) => !taken.has(turn.dataset.values));
}

function takeTurn(edit) {
  const turn = turnsLeft()[0]?.dataset.values;
  if (turn) outbox.add({ ...edit, turn, values: Object.fromEntries(new URLSearchParams(turn)) });
}

function showTurn() {
  const first = document.querySelector("#turns > li");
  if (!first) return;
  const turns = turnsLeft();
  document.querySelector("[data-turn-name]").textContent = turns[0]?.textContent ?? "All entered";
  document.querySelector("[data-turns-left]").textContent = turns.length;
  // The prices that the server sent are for the first.
  panel().classList.toggle("past-first-turn", turns[0] !== first);
  for (const button of document.querySelectorAll("[data-in-turn]")) button.disabled = !turns.length;
}
outbox.addEventListener("changed", showTurn);
outbox.addEventListener("swapped", showTurn);

// The next page must show the last edit, and a refusal must be seen, so a link waits for the outbox.
let heldLink = null;
let warnedOf = null;

function follow(link, event) {
  const address = link.getAttribute("href");
  if (address.startsWith("?")) {
    event.preventDefault();
    openPanel(address.slice(1), link.matches(".squad :is(li, header) > a") && link);
  } else if (address.startsWith("#") && !link.matches(".skip")) {
    event.preventDefault();
    document.querySelector(address).scrollIntoView({ block: "center" });
  } else if (outbox.edits.length && !(outbox.isHeldUp && warnedOf === link.href)) {
    event.preventDefault();
    heldLink = link.href;
    outbox.hurry();
  }
}

outbox.addEventListener("refused", () => (heldLink = null));
document.addEventListener("input", () => (heldLink = null));
outbox.addEventListener("changed", () => {
  if (!outbox.edits.length) warnedOf = null;
  if (!heldLink || (outbox.edits.length && !outbox.isHeldUp)) return;
  if (outbox.edits.length) {
    warnedOf = heldLink;
    toast("That page won't have your last changes, which are not saved yet. Tap it again to go anyway.");
  } else location.assign(heldLink);
  heldLink = null;
});

function openPanel(address, row) {
  clearTimeout(searchTimer);
  // The link's address has none of what was set in the panel that is open.
  for (const form of document.querySelectorAll("#panel form[data-reloads]:has([data-keep])")) form.reset();
  opening.hide();
  if (row) {
    opening.show(address, row);
    if (!lastPlace && !history.state?.panel) history.pushState({ panel: true }, "", `?${address}`);
  } else if (address && outbox.isHeldUp && outbox.edits.length) toast("That will open when your changes have been saved.");
  if (!address) {
    // A phone gets its list back at once, even with no signal.
    leave();
    panel().dataset.address = "";
    arrive();
  }
  outbox.open(address);
}

// A search or a lock shows its effect by loading the panel again.
function search(event) {
  const form = (event.target.form ?? event.target).closest("form[data-reloads]");
  if (!form) return;
  event.preventDefault();
  clearTimeout(searchTimer);
  searchTimer = setTimeout(() => outbox.open(new URLSearchParams(new FormData(form)).toString()), 150);
}
document.addEventListener("input", search);
document.addEventListener("submit", search);

document.addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  if (key === "escape" && !event.defaultPrevented) (document.querySelector("#opening .close") ?? document.querySelector("#panel .close"))?.click();
  if (key === "enter" && !event.isComposing && event.target.matches(".names input")) {
    const fields = [...document.querySelectorAll(".names input")];
    const below = fields[fields.indexOf(event.target) + 2];
    (below ?? document.querySelector("#panel .close")).focus();
    below?.select();
    event.preventDefault();
  }
  if (key === "enter" && event.target.dataset.figure && ticked().length) selected.querySelector("a").click();
  if (!(event.ctrlKey || event.metaKey) || event.target.matches("input:not([type=checkbox]), textarea")) return;
  if (key !== "z" && key !== "y") return;
  event.preventDefault();
  const name = key === "y" || event.shiftKey ? "redo" : "undo";
  document.querySelector(`#summary [data-edit=${name}]`).click();
});

// Each panel that the player comes back to is as they left it: scrolled, and with the same focus.
const left = new Map();
const place = () => (panel().dataset.address ? panel().id : "");
const scroller = () => (wide.matches ? document.getElementById("panel") : document.scrollingElement);
let lastPlace = place();

function leave() {
  const focus = document.activeElement;
  left.set(lastPlace, { top: scroller().scrollTop, focus, link: focus.getAttribute("href") });
}

function arrive() {
  const { address } = panel().dataset;
  const url = location.pathname + (address && `?${address}`);
  // One entry stands for every panel, so that Back closes whichever is open.
  if (address && !lastPlace && !history.state?.panel) history.pushState({ panel: true }, "", url);
  else if (opening.address === null && url !== location.pathname + location.search) history.replaceState(history.state, "", url);

  const before = left.get(place());
  const hasMoved = place() !== lastPlace;
  if (hasMoved) scroller().scrollTop = before?.top ?? 0;
  const lostFocus = before && before.focus !== document.body && document.activeElement === document.body;
  // A wide screen shows the force's fields before their panel is opened, so typing may have begun.
  const isTyping = document.activeElement.matches("#panel :is(input, textarea)[data-edit]");
  if ((hasMoved && !isTyping) || lostFocus) {
    const within = document.getElementById(address ? "panel" : "list");
    const link = before?.link && within.querySelector(`a[href="${CSS.escape(before.link)}"]`);
    (link || within.querySelector("#panel-title, .squad a, a"))?.focus({ preventScroll: true });
  }
  if (hasMoved && !address) left.clear();
  lastPlace = place();

  document.querySelector("#list [aria-current]")?.removeAttribute("aria-current");
  if (address) document.querySelector(`#list a[href="?${CSS.escape(address)}"]`)?.setAttribute("aria-current", "page");
  if (isSelectionOpen() && !outbox.isOpening) tickFiguresIn(address);
  showSelection();
}

document.addEventListener("htmx:beforeSwap", leave);
outbox.addEventListener("swapped", arrive);
window.addEventListener("popstate", () => {
  if (!location.search && !lastPlace && !location.hash && opening.address === null) history.back();
  else openPanel(location.search.slice(1));
});

const selected = document.getElementById("selected");
const ticked = () => [...document.querySelectorAll("[data-figure]:checked")];
const isSelectionOpen = () => panel().id.startsWith("panel-at-selection");

// A figure that has moved, or a page that has been reloaded, comes without its tick.
function tickFiguresIn(address) {
  const keys = new URLSearchParams(address).get("figures")?.split(",") ?? [];
  for (const box of document.querySelectorAll("[data-figure]")) box.checked = keys.includes(box.dataset.figure);
}

function showSelection() {
  const keys = ticked().map((box) => box.dataset.figure);
  selected.hidden = !keys.length;
  selected.querySelector("strong").textContent = `${keys.length} selected`;
  selected.querySelector("a").setAttribute("href", `?panel=${keys.length > 1 ? "selection" : "figure"}&figures=${keys}`);
}

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.figure) return;
  showSelection();
  // An open panel must not go on changing figures that are no longer ticked.
  if (isSelectionOpen()) ticked().length ? selected.querySelector("a").click() : openPanel("");
});
selected.querySelector("button").addEventListener("click", () => {
  for (const box of ticked()) box.checked = false;
  openPanel("");
});

// The toast's Undo is for the step that it names, so it goes when there is another.
outbox.addEventListener("sending", () => document.querySelector("#toast :has(button)")?.remove());

// Typing is sent before the tab is left, and a tab catches up when the player comes back to it.
document.addEventListener("visibilitychange", () => (document.hidden ? outbox.hurry() : outbox.catchUp()));
window.addEventListener("focus", () => outbox.catchUp());

history.scrollRestoration = "manual";
document.addEventListener("DOMContentLoaded", () => {
  arrive();
  outbox.hurry();
});
