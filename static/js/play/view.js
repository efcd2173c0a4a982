// Draws a game. Players' words only ever go in as text, and ranges are only looked up.
//
// The list is as rosters/play_list.py describes. The game's own script defines `rules`:
//   figure, standing         its words for a figure, and for one that is not out
//   terms(list)              how the list is played, in a few phrases
//   termsCompared            the list's own fields that a change is reported for, with their labels
//   squadViews(list)         a view of each squad, with `elements`, `shortcuts` and `paint(game)`
//   paint(game)              optional: paints its own controls
//   changes(list, next)      what else has changed, in sentences
//   marksCarriedOver(marks, list, next)   the markers that must move when a changed list is taken
//   actions                  what its own buttons do
"use strict";

const BANDS = ["Close", "Medium", "Long"];
const MOST_CHANGES_LISTED = 8;

const byId = (id) => document.getElementById(id);
const copyOf = (id) => byId(id).content.firstElementChild.cloneNode(true);
const number = (value) => value.toLocaleString("en-GB");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const joined = (...parts) => parts.filter(Boolean).join(" · ");

function write(parent, texts) {
  for (const [selector, text] of Object.entries(texts)) parent.querySelector(selector).textContent = text;
}

function line(text, className = "") {
  return Object.assign(document.createElement("p"), { textContent: text, className });
}

// What each button is about: its squad, figure or design, weapon entry and die.
const subjects = new WeakMap();

function subjectOf(element) {
  return element ? { ...subjectOf(element.parentElement), ...subjects.get(element) } : {};
}

function drawChit(parent, { quality, motivation }) {
  parent.querySelector(".chit").classList.add(quality || "undrawn");
  write(parent, { ".chit small": quality, ".chit b": motivation || "?" });
}

function dieButton(caption, sides, purpose, times = 1) {
  const button = copyOf("die");
  button.firstElementChild.classList.add(`d${sides}`);
  write(button, { i: `d${sides}`, small: times > 1 ? `${caption} ×${times}` : caption });
  subjects.set(button, { roll: { sides, times, purpose } });
  return button;
}

// The button in the strip that jumps to a card.
function shortcutTo(card, { name, chit }) {
  const shortcut = copyOf("shortcut");
  // "Rocketeer A" and "Rocketeer B" differ only at the end, so that is never the part cut off.
  const [, stem, ending] = /^(.*?)( \S{1,3})?$/su.exec(name);
  write(shortcut, { ".stem": stem, ".ending": ending ?? "" });
  drawChit(shortcut, chit);
  subjects.set(shortcut, { card });
  return shortcut;
}

function paintMarkers(parent, marks) {
  for (const button of parent.querySelectorAll("[data-marker]")) {
    button.setAttribute("aria-pressed", !!marks[button.dataset.marker]);
  }
}

// Which band a range falls in: -1 beyond the last, and null with no range or no bands.
const bandAt = (ends, range) => (ends.length && Number.isFinite(range) ? ends.findIndex((end) => range <= end) : null);

class GameView {
  build(list) {
    Object.assign(this, { version: list.version, squads: rules.squadViews(list) });
    const terms = joined(...rules.terms(list), list.limit !== null && `Limit ${number(list.limit)}`);
    write(document, { "#name": list.name, "#terms": terms, "#notes": list.notes });
    byId("warnings").replaceChildren(...list.warnings.map((warning) => line(warning, "note warning")));
    byId("squads").replaceChildren(...this.squads.flatMap((squad) => squad.elements));
    byId("strip").replaceChildren(...this.squads.flatMap((squad) => squad.shortcuts));
    byId("nobody").hidden = list.squads.length > 0;
  }

  paint(game) {
    if (this.version !== game.list.version) this.build(game.list);
    for (const squad of this.squads) squad.paint(game);
    rules.paint?.(game);
    this.paintSummary(game);
    this.paintChange(game);
    this.paintDock(game);
    byId("unsaved").hidden = game.saved;
    byId("game").hidden = false;
  }

  paintSummary(game) {
    const all = figuresOf(game.list);
    const standing = game.standing(all);
    const points = standing.reduce((sum, figure) => sum + figure.points, 0);
    const summary = joined(
      `${number(standing.length)}/${number(all.length)} ${rules.standing}`,
      `${number(points)}/${number(game.list.total)} pts`,
    );
    // Rewriting the same words would have a screen reader say them again.
    if (byId("standing").textContent !== summary) byId("standing").textContent = summary;
    byId("turn").textContent = game.state.turn;
  }

  paintChange(game) {
    const size = (list) => `${counted(figuresOf(list).length, rules.figure)} and ${counted(list.total, "point")}`;
    const isDeclined = game.state.declined === game.latest.version;
    byId("change").hidden = !game.isBehind || isDeclined;
    byId("take-later").hidden = !game.isBehind || !isDeclined;
    const compared = `${game.list.version} ${game.latest.version}`;
    if (!game.isBehind || compared === this.compared) return;
    this.compared = compared;
    const changes = [...listChanges(game.list, game.latest)];
    const more = changes.splice(MOST_CHANGES_LISTED).length;
    if (more) changes.push(`And ${counted(more, "other change")}.`);
    const item = (textContent) => Object.assign(document.createElement("li"), { textContent });
    byId("changes").replaceChildren(...changes.map(item));
    byId("change-text").textContent = `The list has changed during this game. It now has ${size(game.latest)}; `
      + `you are playing with ${size(game.list)}. Your markers are kept either way.`;
  }

  paintDock(game) {
    const isUnreadable = Number.isNaN(game.range);
    if (byId("distance").value !== game.state.range) byId("distance").value = game.state.range;
    byId("distance").setAttribute("aria-invalid", isUnreadable);
    byId("distance-error").hidden = !isUnreadable;
    byId("undo").setAttribute("aria-disabled", !game.lastStep);
    byId("undo").title = game.lastStep ? `Undo ${game.lastStep.label}` : "Nothing to undo";
  }

  // The last three stay up for a while, since a shot takes several rolls.
  tell(text, result = "") {
    const told = line(text);
    if (result) told.append(" ", Object.assign(document.createElement("b"), { textContent: result }));
    told.addEventListener("animationend", () => told.remove());
    byId("told").append(told);
    if (byId("told").children.length > 3) byId("told").firstElementChild.remove();
  }
}
