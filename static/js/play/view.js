// Draws a game. Players' words only ever go in as text, and ranges are only looked up.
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

// What each button is about: its squad, figure, weapon entry and die.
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

class ArmView {
  constructor(arm, weapon) {
    Object.assign(this, { arm, weapon, element: copyOf("arm") });
    const { name, impact, meleeDie } = weapon;
    subjects.set(this.element, { arm, weapon });
    write(this.element, { ".name": arm.text, ".traits": weapon.traits });
    this.bands = weapon.dice.map((sides, band) => dieButton("", sides, `${name}, ${BANDS[band].toLowerCase()}`));
    const dice = [...this.bands, dieButton("Impact", impact.die, `${name}, impact`, impact.times)];
    if (meleeDie) dice.push(dieButton("Melee", meleeDie, `${name}, close combat`));
    this.element.querySelector(".dice").append(...dice);
    if (!arm.rounds) this.element.querySelector(".rounds").remove();
  }

  paint(game, figure) {
    const { stance = "standing", rest } = game.marksOf(figure);
    this.paintBands(this.weapon.bands[stance][rest ? "rested" : "free"], game.range);
    if (this.arm.rounds) this.paintRounds(game.spentOf(figure, this.arm));
  }

  paintBands(ends, range) {
    const isMeasured = ends.length > 0 && Number.isFinite(range);
    const band = isMeasured ? ends.findIndex((end) => range <= end) : -1;
    this.bands.forEach((button, index) => {
      write(button, { small: `to ${ends[index]}″` });
      button.classList.toggle("primary", index === band);
    });
    const reach = band < 0 ? "Out of range" : `${BANDS[band]}: d${this.weapon.dice[band]}`;
    write(this.element, { ".reach": isMeasured ? reach : "" });
    this.element.classList.toggle("out-of-range", isMeasured && band < 0);
  }

  paintRounds(spent) {
    const { rounds } = this.arm;
    const [putBack, spend] = this.element.querySelectorAll(".rounds button");
    write(this.element, { ".left": `${rounds - spent} of ${rounds} left` });
    putBack.setAttribute("aria-disabled", spent === 0);
    spend.setAttribute("aria-disabled", spent === rounds);
    this.element.classList.toggle("spent", spent === rounds);
  }
}

class FigureView {
  constructor(figure, weapons) {
    Object.assign(this, { figure, element: copyOf("figure"), shortcut: copyOf("shortcut") });
    const { element, shortcut } = this;
    const facts = joined(figure.mark, figure.abilities, figure.armour, `${number(figure.points)}\u00a0pts`);
    element.setAttribute("aria-label", figure.name);
    write(element, { h3: figure.name, ".facts": facts, ".notes": figure.notes });
    // "Rocketeer A" and "Rocketeer B" differ only at the end, so that is never the part cut off.
    const [, stem, ending] = /^(.*?)( \S{1,3})?$/su.exec(figure.name);
    write(shortcut, { ".stem": stem, ".ending": ending ?? "" });
    for (const part of [element, shortcut]) {
      subjects.set(part, { figure, card: element });
      drawChit(part, figure.chit);
    }
    const who = element.querySelector(".who");
    if (figure.armourDie) who.append(dieButton("Armour", figure.armourDie, "armour"));
    if (figure.chit.die) who.append(dieButton("Quality", figure.chit.die, "quality"));
    this.arms = figure.arms.map((arm) => new ArmView(arm, weapons[arm.weapon]));
    element.querySelector(".arms").append(...this.arms.map((arm) => arm.element));
  }

  paint(game) {
    const marks = game.marksOf(this.figure);
    const shown = JSON.stringify([marks, game.range]);
    if (shown === this.shown) return;
    this.shown = shown;
    for (const button of this.element.querySelectorAll("[data-marker], [data-stance]")) {
      const { marker, stance } = button.dataset;
      button.setAttribute("aria-pressed", marker ? !!marks[marker] : stance === (marks.stance ?? "standing"));
    }
    const states = ["activated", "suppressed", "wounded", "out"].filter((marker) => marks[marker]);
    this.element.dataset.state = this.shortcut.dataset.state = states.join(" ");
    this.shortcut.title = joined(this.figure.name, ...states);
    for (const arm of this.arms) arm.paint(game, this.figure);
  }
}

class GameView {
  build(list) {
    Object.assign(this, { version: list.version, figures: [] });
    const limit = list.limit === null ? "" : `Limit ${number(list.limit)}`;
    const rules = `House rules: ${list.houseRules || "none"}`;
    const terms = joined(list.method, rules, limit, list.provisional && "Provisional");
    write(document, { "#name": list.name, "#terms": terms, "#notes": list.notes });
    byId("warnings").replaceChildren(...list.warnings.map((warning) => line(warning, "note warning")));
    byId("squads").replaceChildren(...list.squads.map((squad) => this.buildSquad(squad, list.weapons)));
    byId("strip").replaceChildren(...this.figures.map((view) => view.shortcut));
    byId("nobody").hidden = list.squads.length > 0;
  }

  buildSquad(squad, weapons) {
    const section = copyOf("squad");
    const views = squad.figures.map((figure) => new FigureView(figure, weapons));
    subjects.set(section, { squad });
    write(section, { h2: squad.name, ".notes": squad.notes });
    section.querySelector(".fighters").append(...views.map((view) => view.element));
    this.figures.push(...views);
    return section;
  }

  paint(game) {
    if (this.version !== game.list.version) this.build(game.list);
    for (const view of this.figures) view.paint(game);
    this.paintSummary(game);
    this.paintChange(game);
    this.paintDock(game);
    byId("unsaved").hidden = game.saved;
    byId("game").hidden = false;
  }

  paintSummary(game) {
    const all = figuresOf(game.list);
    const standing = all.filter((figure) => !game.marksOf(figure).out);
    const points = standing.reduce((sum, figure) => sum + figure.points, 0);
    const summary = joined(
      `${number(standing.length)}/${number(all.length)} standing`,
      `${number(points)}/${number(game.list.total)} pts`,
    );
    // Rewriting the same words would have a screen reader say them again.
    if (byId("standing").textContent !== summary) byId("standing").textContent = summary;
    byId("turn").textContent = game.state.turn;
  }

  paintChange(game) {
    const size = (list) => `${counted(figuresOf(list).length, "figure")} and ${counted(list.total, "point")}`;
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
