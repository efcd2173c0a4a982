// FMA in the play view. Each figure activates by itself, and has its own card.
"use strict";

const spentOf = (game, figure, arm) => Math.min(game.marksOf(figure)[`spent:${arm.id}`] ?? 0, arm.rounds);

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
    if (this.arm.rounds) this.paintRounds(spentOf(game, figure, this.arm));
  }

  paintBands(ends, range) {
    const band = bandAt(ends, range);
    this.bands.forEach((button, index) => {
      write(button, { small: `to ${ends[index]}″` });
      button.classList.toggle("primary", index === band);
    });
    const reach = band < 0 ? "Out of range" : `${BANDS[band]}: d${this.weapon.dice[band]}`;
    write(this.element, { ".reach": band === null ? "" : reach });
    this.element.classList.toggle("out-of-range", band < 0);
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
    const element = copyOf("figure");
    Object.assign(this, { figure, element, shortcut: shortcutTo(element, figure) });
    const facts = joined(figure.mark, figure.abilities, figure.armour, `${number(figure.points)}\u00a0pts`);
    element.setAttribute("aria-label", figure.name);
    write(element, { h3: figure.name, ".facts": facts, ".notes": figure.notes });
    subjects.set(element, { figure });
    drawChit(element, figure.chit);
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
    paintMarkers(this.element, marks);
    for (const button of this.element.querySelectorAll("[data-stance]")) {
      button.setAttribute("aria-pressed", button.dataset.stance === (marks.stance ?? "standing"));
    }
    const states = ["activated", "suppressed", "wounded", "out"].filter((marker) => marks[marker]);
    this.element.dataset.state = this.shortcut.dataset.state = states.join(" ");
    this.shortcut.title = joined(this.figure.name, ...states);
    for (const arm of this.arms) arm.paint(game, this.figure);
  }
}

class SquadView {
  constructor(squad, weapons) {
    const section = copyOf("squad");
    this.figures = squad.figures.map((figure) => new FigureView(figure, weapons));
    Object.assign(this, { elements: [section], shortcuts: this.figures.map((view) => view.shortcut) });
    subjects.set(section, { squad });
    write(section, { h2: squad.name, ".notes": squad.notes });
    section.querySelector(".fighters").append(...this.figures.map((view) => view.element));
  }

  paint(game) {
    for (const view of this.figures) view.paint(game);
  }
}

const rules = {
  figure: "figure",
  standing: "standing",
  terms: (list) => [list.method, `House rules: ${list.houseRules || "none"}`, list.provisional && "Provisional"],
  termsCompared: { method: "Method", houseRules: "House rules" },
  squadViews: (list) => list.squads.map((squad) => new SquadView(squad, list.weapons)),
  changes: forceChanges,
  marksCarriedOver,
  actions: {
    stance({ figure }, button) {
      if (button.getAttribute("aria-pressed") === "true") return;
      const { stance } = button.dataset;
      game.mark(`“${button.textContent}” on ${figure.name}`, [figure], { stance: stance !== "standing" && stance });
    },
    spend({ figure, arm, weapon }, button) {
      const spent = spentOf(game, figure, arm) + Number(button.dataset.rounds);
      game.mark(`a round of ${weapon.name} on ${figure.name}`, [figure], { [`spent:${arm.id}`]: spent });
    },
    activateSquad({ squad }) {
      const waiting = squad.figures.filter((figure) => !game.marksOf(figure).out && !game.marksOf(figure).activated);
      if (waiting.length) game.mark(`activating ${squad.name}`, waiting, { activated: true });
    },
  },
};
