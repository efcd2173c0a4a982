// Dirtside in the play view. A unit activates, and each of its elements takes its own damage.
"use strict";

const damageIn = (game) => game.state.damage ?? byId("damage").querySelector("[selected]").value;

function scoreButton(caption, { die, times, doubled }, purpose) {
  return dieButton(caption, die, purpose, doubled ? 2 * times : times);
}

function statElement({ label, value, die, score }) {
  if (score) return scoreButton(label, score, label === "Armour" ? "armour" : `${label.toLowerCase()} armour`);
  if (die) return dieButton(`${label} ${value}`, die, label);
  const element = copyOf("stat");
  write(element, { b: value, small: label });
  return element;
}

function armElement({ name, bands, remarks }, range) {
  const element = copyOf("arm");
  const reached = bandAt(bands.map((band) => band.end), range);
  const reach = bands.length > 1 ? BANDS[reached] : "In range";
  write(element, { ".name": name, ".traits": remarks, ".reach": reached === null ? "" : reached < 0 ? "Out of range" : reach });
  element.classList.toggle("out-of-range", reached < 0);
  element.querySelector(".bands").append(...bands.map(({ end, to_hit: toHit, damage, score }, index) => {
    const parts = [
      toHit ? dieButton(`Hit, to ${end}″`, toHit, `${name}, to hit`) : line(`to ${end}″`),
      score ? scoreButton("Impact", score, `${name}, impact`) : line(damage),
    ];
    for (const part of parts) part.classList.toggle("primary", index === reached);
    const band = Object.assign(document.createElement("div"), { className: "band" });
    band.append(...parts);
    return band;
  }));
  return element;
}

// The elements of one design in a unit, under its record card.
class DesignView {
  constructor(design, figures) {
    Object.assign(this, { design, element: copyOf("design") });
    this.details = this.element.querySelector("details");
    subjects.set(this.details, { design });
    write(this.details, { b: `${number(figures.length)} × ${design.name}`, small: design.outline });
    this.details.addEventListener("toggle", () => this.paintRecord(game));
    this.rows = figures.map((figure) => {
      const row = copyOf(design.isStand ? "stand" : "vehicle");
      row.setAttribute("aria-label", figure.name);
      write(row, { b: figure.number });
      subjects.set(row, { figure });
      return [figure, row];
    });
    const rows = this.element.querySelector(".elements");
    rows.classList.toggle("stands", design.isStand);
    rows.append(...this.rows.map(([, row]) => row));
  }

  paint(game) {
    for (const [figure, row] of this.rows) {
      const states = Object.keys(game.marksOf(figure)).sort().join(" ");
      if (row.dataset.state === states) continue;
      row.dataset.state = states;
      paintMarkers(row, game.marksOf(figure));
    }
    this.paintRecord(game);
  }

  // Only an open card is drawn, since a large army has hundreds.
  paintRecord(game) {
    const shown = `${damageIn(game)} ${game.range}`;
    if (!this.details.open || shown === this.shown) return;
    this.shown = shown;
    const { stats, arms, facts } = this.design.records[damageIn(game)];
    const figures = Object.assign(document.createElement("div"), { className: "stats" });
    figures.append(...stats.map(statElement));
    this.details.querySelector(".record").replaceChildren(
      figures,
      ...arms.map((arm) => armElement(arm, game.range)),
      ...facts.map(([label, words]) => line(label ? `${label}: ${words}` : words)),
      line(`${counted(this.design.points, "point")} each`, "muted"),
      line(this.design.notes, "notes"),
    );
  }
}

class UnitView {
  constructor(squad, list, heading) {
    const card = copyOf("unit");
    Object.assign(this, { squad, card, who: card.querySelector(".who"), shortcuts: [shortcutTo(card, squad)] });
    this.elements = heading ? [Object.assign(document.createElement("h2"), { textContent: heading }), card] : [card];
    card.setAttribute("aria-label", squad.name);
    subjects.set(card, { squad });
    drawChit(card, squad.chit);
    write(card, { h3: squad.name, ".notes": squad.notes });
    if (squad.chit.die) this.who.lastElementChild.before(dieButton("Quality", squad.chit.die, "quality"));
    this.designs = [...new Set(squad.figures.map((figure) => figure.design))].map((index) => (
      new DesignView(list.designs[index], squad.figures.filter((figure) => figure.design === index))
    ));
    card.append(...this.designs.map((view) => view.element));
  }

  paint(game) {
    const { squad, card, shortcuts: [shortcut] } = this;
    const left = game.standing(squad.figures).length;
    const states = [game.marksOf(squad).activated && "activated", !left && "out"].filter(Boolean);
    write(card, { ".facts": joined(squad.command && "Command", `${left}/${squad.figures.length} left`) });
    card.dataset.state = shortcut.dataset.state = states.join(" ");
    shortcut.title = joined(squad.name, ...states);
    paintMarkers(this.who, game.marksOf(squad));
    for (const view of this.designs) view.paint(game);
  }
}

function* armyChanges(list, next) {
  const units = new Map(next.squads.map((squad) => [squad.id, squad]));
  const formation = (squad) => squad.formation || "no formation";
  const role = (squad) => (squad.command ? "the command unit" : "not the command unit");
  for (const old of list.squads.filter((squad) => units.has(squad.id))) {
    const facts = [(squad) => squad.name, formation, chitWords, role];
    const changes = facts.flatMap((fact) => changed(fact(old), fact(units.get(old.id))));
    if (changes.length) yield `${old.name}: ${changes.join("; ")}.`;
  }
  const designs = new Map(next.designs.map((design) => [design.id, design]));
  for (const old of list.designs.filter((design) => designs.has(design.id))) {
    const design = designs.get(old.id);
    const changes = [
      ...changed(old.name, design.name),
      JSON.stringify(old.records) !== JSON.stringify(design.records) && "a new record card",
      old.notes !== design.notes && "new notes",
      old.points !== design.points && `${number(old.points)} → ${counted(design.points, "point")}`,
    ].filter(Boolean);
    if (changes.length) yield `${old.name}: ${changes.join("; ")}.`;
  }
}

const rules = {
  figure: "element",
  standing: "in action",
  terms: () => ["Dirtside II"],
  termsCompared: {},
  squadViews(list) {
    return list.squads.map((squad, index) => {
      const isFirst = squad.formation !== list.squads[index - 1]?.formation;
      return new UnitView(squad, list, isFirst && squad.formation);
    });
  },
  paint(game) { byId("damage").value = damageIn(game); },
  changes: armyChanges,
  marksCarriedOver: () => ({}),
  actions: {},
};

byId("damage").addEventListener("change", (event) => {
  game.remember({ damage: event.target.value });
  view.paint(game);
});
