// How one version of a list differs from another: in words, and for the markers that must follow.
"use strict";

// By id, each figure with the name of its squad, and each of its arms with its weapon.
function figuresById(list) {
  return new Map(list.squads.flatMap((squad) => squad.figures.map((figure) => {
    const arms = figure.arms.map((arm) => ({ ...arm, weapon: list.weapons[arm.weapon] }));
    return [figure.id, { ...figure, arms, squad: squad.name }];
  })));
}

const profileOf = ({ dice, bands, impact, meleeDie, traits }) => JSON.stringify([dice, bands, impact, meleeDie, traits]);

// An arm's id is made from its weapon's name, so a renamed weapon is known by its design or profile.
const SAME_ARM = [
  (old, arm) => old.weapon.design && old.weapon.design === arm.weapon.design,
  (old, arm) => old.id === arm.id && profileOf(old.weapon) === profileOf(arm.weapon),
  (old, arm) => profileOf(old.weapon) === profileOf(arm.weapon),
  (old, arm) => old.id === arm.id,
];

// A map from each of a figure's old arms to what it has become, if it is still carried.
function pairArms(old, figure) {
  const pairs = new Map();
  for (const isSame of SAME_ARM) {
    for (const before of old.arms.filter((arm) => !pairs.has(arm))) {
      const after = figure.arms.find((arm) => ![...pairs.values()].includes(arm) && isSame(before, arm));
      if (after) pairs.set(before, after);
    }
  }
  return pairs;
}

// By figure id, the markers that are needed for spent rounds to stay spent in the `next` list.
function marksCarriedOver(marks, list, next) {
  const [before, after] = [figuresById(list), figuresById(next)];
  return Object.fromEntries(Object.keys(marks).filter((id) => before.has(id) && after.has(id)).map((id) => {
    const pairs = [...pairArms(before.get(id), after.get(id))];
    const cleared = pairs.map(([old]) => [`spent:${old.id}`, 0]);
    const spent = pairs.map(([old, arm]) => [`spent:${arm.id}`, marks[id][`spent:${old.id}`]]);
    return [id, { ...marks[id], ...Object.fromEntries([...cleared, ...spent]) }];
  }));
}

function* figureChanges(old, figure) {
  const chit = ({ chit: { quality, motivation } }) => (quality ? `${quality} ${motivation}` : "no chit");
  const armour = ({ armour, armourDie }) => (armourDie ? `${armour} (d${armourDie})` : armour);
  const abilities = ({ abilities }) => abilities || "no abilities";
  const mark = ({ mark }) => (mark ? `marked “${mark}”` : "no mark");
  if (old.name !== figure.name) yield `renamed ${figure.name}`;
  if (old.squad !== figure.squad) yield `now in ${figure.squad}`;
  for (const fact of [chit, abilities, armour, mark]) {
    if (fact(old) !== fact(figure)) yield `${fact(old)} → ${fact(figure)}`;
  }
  const pairs = pairArms(old, figure);
  for (const before of old.arms) {
    const after = pairs.get(before);
    if (!after) yield `loses ${before.text}`;
    else if (after.text !== before.text) yield `${before.text} → ${after.text}`;
    if (after && profileOf(after.weapon) !== profileOf(before.weapon)) yield `${after.weapon.name} has a new profile`;
  }
  for (const arm of figure.arms) if (![...pairs.values()].includes(arm)) yield `gains ${arm.text}`;
  if (old.notes !== figure.notes) yield "new notes";
  if (old.points !== figure.points) yield `${number(old.points)} → ${counted(figure.points, "point")}`;
}

function* listChanges(list, next) {
  const terms = { name: "Name", method: "Method", houseRules: "House rules", limit: "Limit" };
  for (const [field, label] of Object.entries(terms)) {
    if (list[field] !== next[field]) yield `${label}: ${list[field] || "none"} → ${next[field] || "none"}.`;
  }
  const [before, after] = [figuresById(list), figuresById(next)];
  for (const [id, old] of before) if (!after.has(id)) yield `${old.name} has left ${old.squad}.`;
  for (const [id, figure] of after) if (!before.has(id)) yield `${figure.name} has joined ${figure.squad}.`;
  for (const [id, old] of before) {
    const changes = after.has(id) ? [...figureChanges(old, after.get(id))] : [];
    if (changes.length) yield `${old.name}: ${changes.join("; ")}.`;
  }
  const notes = ({ notes, squads }) => JSON.stringify([notes, ...squads.map((squad) => squad.notes).filter(Boolean)]);
  if (notes(list) !== notes(next)) yield "The notes have changed.";
  const order = (figures, others) => [...figures.keys()].filter((id) => others.has(id)).join();
  if (order(before, after) !== order(after, before)) yield "The figures are in another order.";
}
