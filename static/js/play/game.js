// A game's state, kept on this device. It never goes to the server.
"use strict";

const MOST_UNDOS = 500;

class Game {
  // The lists are stored apart from the markers, so that signing out can remove just the lists.
  constructor(name, latest) {
    this.stateKey = `forcebuilder.markers:${name}`;
    this.listsKey = `forcebuilder.lists:${name}`;
    this.latest = latest;
    this.saved = true;
    this.state = { turn: 1, version: latest.version, marks: {}, history: [], range: "", declined: "", played: 0 };
    this.lists = {};
    this.load();
  }

  load() {
    try {
      Object.assign(this.state, JSON.parse(localStorage.getItem(this.stateKey)));
      Object.assign(this.lists, JSON.parse(localStorage.getItem(this.listsKey)));
    } catch {
      // Blocked or damaged storage: play on from memory. `save` finds out whether to warn.
    }
    this.offer(this.latest);
  }

  // The whole game: its state, and each version of the list that it or its history uses.
  pack() {
    const used = [this.state.version, ...this.state.history.map((step) => step.version)];
    return { state: this.state, lists: Object.fromEntries(used.map((version) => [version, this.lists[version]])) };
  }

  // Takes up a packed game, unless the one here has been played since. Undo brings that one back.
  carryOn({ state, lists }) {
    const played = state.played || 1;
    if (played <= this.state.played) return;
    this.lists = { ...lists, ...this.lists };
    if (this.underWay) {
      const marks = { ...this.noMarks, ...state.marks };
      this.step("carrying on the downloaded game", { marks, turn: state.turn, version: state.version });
    } else {
      Object.assign(this.state, state);
    }
    this.remember({ played });
  }

  save() {
    const { state, lists } = this.pack();
    try {
      localStorage.setItem(this.stateKey, JSON.stringify(state));
      localStorage.setItem(this.listsKey, JSON.stringify(lists));
      this.saved = true;
    } catch {
      this.saved = false;
    }
  }

  // A game that is under way keeps its own list until the player takes the newer one.
  offer(latest) {
    this.latest = this.lists[latest.version] = latest;
    if (!this.underWay || !this.list) this.state.version = latest.version;
  }

  get underWay() { return this.state.turn > 1 || Object.keys(this.state.marks).length > 0; }
  get list() { return this.lists[this.state.version]; }
  get isBehind() { return this.state.version !== this.latest.version; }
  get lastStep() { return this.state.history.at(-1); }
  get noMarks() { return Object.fromEntries(Object.keys(this.state.marks).map((id) => [id, {}])); }
  marksOf(figure) { return this.state.marks[figure.id] ?? {}; }
  standing(figures) { return figures.filter((figure) => !this.marksOf(figure).out); }

  // Every change goes through here. `marks` is, by figure id, the markers that it is to have.
  step(label, { marks = {}, turn = this.state.turn, version = this.state.version }) {
    const { state } = this;
    const before = Object.fromEntries(Object.keys(marks).map((id) => [id, state.marks[id] ?? {}]));
    state.history.push({ label, marks: before, turn: state.turn, version: state.version });
    state.history = state.history.slice(-MOST_UNDOS);
    this.apply({ marks, turn, version });
  }

  apply({ marks, turn, version }) {
    for (const [id, markers] of Object.entries(marks)) {
      const set = Object.entries(markers).filter(([, value]) => value);
      if (set.length) this.state.marks[id] = Object.fromEntries(set);
      else delete this.state.marks[id];
    }
    Object.assign(this.state, { turn, version: this.lists[version] ? version : this.latest.version });
    // When it was last played. It only rises, even on a device whose clock is behind the last one's.
    this.state.played = Math.max(Date.now(), this.state.played + 1);
    this.save();
  }

  undo() {
    const step = this.state.history.pop();
    if (step) this.apply(step);
    return step;
  }

  mark(label, figures, change) {
    const marks = figures.map((figure) => [figure.id, { ...this.marksOf(figure), ...change }]);
    this.step(label, { marks: Object.fromEntries(marks) });
  }

  nextTurn() {
    const activated = Object.entries(this.state.marks).filter(([, markers]) => markers.activated);
    const marks = Object.fromEntries(activated.map(([id, markers]) => [id, { ...markers, activated: false }]));
    this.step("next turn", { marks, turn: this.state.turn + 1 });
  }

  restart() { this.step("new game", { marks: this.noMarks, turn: 1, version: this.latest.version }); }

  takeChange() {
    const marks = rules.marksCarriedOver(this.state.marks, this.list, this.latest);
    this.step("taking the changed list", { marks, version: this.latest.version });
  }

  // What isn't part of the game's story, and so isn't undone: the range, the damage system, and "not now".
  remember(settings) {
    Object.assign(this.state, settings);
    this.save();
  }

  // Inches; null when there is none, and NaN when it can't be read.
  get range() {
    const typed = this.state.range.trim().replace(",", ".").replace(/["″”]$/, "");
    if (!typed || typed === ".") return null;
    return /^\d*\.?\d*$/.test(typed) ? Number(typed) : NaN;
  }
}

function figuresOf(list) {
  return list.squads.flatMap((squad) => squad.figures);
}
