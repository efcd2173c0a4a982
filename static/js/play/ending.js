// The end of a game: its summary, its result for the night, and what goes on the force's record.
// What is to be sent is handed to results.js, which a downloaded file does without.
"use strict";

const FATES = { unhurt: "Unhurt", wounded: "Wounded", fallen: "Fallen" };
const MOST_POINTS = 1_000_000;

const ending = {
  get reportId() { return `report:${occasion.pairing.report}`; },
  get recordId() { return `battle:${game.state.battle}`; },

  paint(game) {
    const { ended, battle, marks, turn } = game.state;
    byId("ending").hidden = !ended;
    if (!ended) return void (this.shown = "");
    const shown = JSON.stringify([battle, marks, turn, game.list.version, game.opponent?.version]);
    if (shown !== this.shown) {
      this.shown = shown;
      this.buildSummary(game);
      if (byId("report")) this.buildReport(game);
      if (byId("service")) this.buildService(game);
    }
    if (occasion.page) {
      const { version, played } = game.state;
      byId("to-the-site").href = `${occasion.page}#game=${encodeURIComponent(JSON.stringify({ turn, version, marks, battle, played }))}`;
    }
    // The first painting comes before that script has run.
    if (typeof results === "undefined") return;
    if (byId("report")) this.paintSending(byId("report"), results.get(this.reportId));
    if (byId("service")) this.paintSending(byId("service"), results.get(this.recordId));
  },

  buildSummary(game) {
    const lists = [game.list, game.opponent].filter(Boolean);
    const having = (list, marker) => figuresOf(list).filter((figure) => (
      game.marksOf(figure)[marker] && (marker === "out" || !game.marksOf(figure).out)
    ));
    const row = (label, value) => {
      const cells = make("tr");
      cells.append(make("th", capitalised(label), { scope: "row" }), ...lists.map((list) => make("td", value(list))));
      return cells;
    };
    write(document, { "#played": joined(counted(game.state.turn, "turn"), game.pairing?.title) });
    const names = [game.ourName, game.opponentName].slice(0, lists.length);
    byId("sides-named").replaceChildren(make("td"), ...names.map((name) => make("th", name, { scope: "col" })));
    byId("tally").replaceChildren(
      row(rules.standing, (list) => `${number(game.standing(figuresOf(list)).length)} of ${number(figuresOf(list).length)}`),
      ...Object.entries(rules.harm).filter(([marker]) => marker !== "suppressed")
        .map(([marker, word]) => row(word, (list) => number(having(list, marker).length))),
      row("Points lost", (list) => `${number(game.pointsLost(list))} of ${number(list.total)}`),
    );
    byId("losses").replaceChildren(...lists.map((list, index) => {
      const lost = rules.losses(having(list, "out"), list);
      return line(lost.length ? `${names[index]} lost ${lost.join(", ")}.` : "");
    }));
  },

  buildReport(game) {
    const { elements } = byId("report").querySelector("form");
    for (const radio of elements.outcome) radio.checked = false;
    elements.destroyed.value = game.opponent ? game.pointsLost(game.opponent) : "";
    elements.lost.value = game.pointsLost(game.list);
    this.restoreDraft(byId("report"));
  },

  buildService(game) {
    const form = byId("service").querySelector("form");
    const today = new Date().toLocaleDateString("en-GB", { day: "numeric", month: "short", year: "numeric" });
    form.elements.battle.value = game.opponentName ? `Against ${[...game.opponentName].slice(0, 28).join("")}, ${today}` : today;
    const casualties = figuresOf(game.list).filter((figure) => game.marksOf(figure).out || game.marksOf(figure).wounded);
    byId("fates").replaceChildren(...casualties.map((figure) => {
      const [label, select] = [make("label"), make("select", "", { name: `fate:${figure.id}` })];
      select.append(...Object.entries(FATES).map(([value, word]) => make("option", word, { value })));
      select.value = game.marksOf(figure).out ? "fallen" : "wounded";
      label.append(make("span", called(figure)), select);
      return label;
    }));
    byId("rest-wounded").hidden = !casualties.length;
    this.restoreDraft(byId("service"));
  },

  // What was typed is kept with the game, for as long as the game ends the same way.
  keepDraft({ name, type, value, checked }) {
    const typed = game.state.draft?.shown === this.shown ? game.state.draft.typed : {};
    game.remember({ draft: { shown: this.shown, typed: { ...typed, [name]: type === "checkbox" ? checked : value } } });
  },

  restoreDraft(section) {
    const { shown, typed } = game.state.draft ?? {};
    for (const [name, value] of Object.entries(shown === this.shown ? typed : {})) {
      const field = section.querySelector("form").elements[name];
      if (field) field[field.type === "checkbox" ? "checked" : "value"] = value;
    }
  },

  paintSending(section, result) {
    const state = result?.state ?? "";
    section.querySelector("form").hidden = state === "waiting" || state === "sent";
    for (const part of section.querySelectorAll("[data-when]")) part.hidden = part.dataset.when !== state;
    for (const part of section.querySelectorAll(".said")) part.textContent = result?.said ?? "";
    write(section, { ".why": result?.why });
  },

  report(form) {
    const { outcome, destroyed, lost } = form.elements;
    const fields = { outcome: outcome.value, seat: occasion.pairing.seat };
    for (const field of [destroyed, lost]) {
      const typed = field.value.trim();
      fields[field.name] = Number(typed.replace(/\D/g, ""));
      const isWhole = /^(\d*|\d{1,3}([,. ]\d{3})+)$/.test(typed) && fields[field.name] <= MOST_POINTS;
      field.setCustomValidity(isWhole ? "" : `Give a whole number of points, up to ${number(MOST_POINTS)}.`);
    }
    if (!form.reportValidity()) return;
    const verb = { win: "won", draw: "drew", loss: "lost" }[fields.outcome];
    results.add(this.reportId, {
      label: `Your result against ${game.pairing.opponent}`,
      said: `You ${verb}, destroying ${counted(fields.destroyed, "point")} and losing ${number(fields.lost)}.`,
      address: occasion.pairing.report,
      fields,
    });
  },

  record(form) {
    const { battle, rest_wounded: rest } = form.elements;
    const fought = game.list.squads.flatMap((squad) => squad.figures.map((figure) => (
      [occasion.force.byName ? "" : figure.id, squad.name, figure.name, form.elements[`fate:${figure.id}`]?.value ?? "unhurt"]
    )));
    const count = (fate) => number(fought.filter((figure) => figure[3] === fate).length);
    results.add(this.recordId, {
      label: `The service record of ${game.list.name}`,
      said: `${counted(fought.length, "figure")} fought: ${count("wounded")} wounded and ${count("fallen")} fallen.`,
      address: occasion.force.record,
      fields: { operation: randomId(), fought: JSON.stringify(fought), battle: battle.value, rest_wounded: rest.checked ? "on" : "" },
    });
  },
};

const endingActions = {
  end() {
    game.end();
    byId("told").replaceChildren();
    view.paint(game);
    scrollTo(0, 0);
    byId("ending").focus({ preventScroll: true });
  },
  reportAgain() { results.remove(ending.reportId); },
  recordAgain() { results.remove(ending.recordId); },
};

byId("ending").addEventListener("input", ({ target }) => {
  target.setCustomValidity("");
  ending.keepDraft(target);
});
byId("ending").addEventListener("submit", (event) => {
  event.preventDefault();
  ending[event.target.dataset.sends](event.target);
});
