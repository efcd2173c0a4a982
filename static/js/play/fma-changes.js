// How the figures of an FMA list have changed: in words, and for the markers that must follow.
"use strict";

// By id, each figure with the name of its squad, and each of its arms with its weapon.
function armedFigures(list) {
  return new Map([...figuresById(list)].map(([id, figure]) => (
    [id, { ...figure, arms: figure.arms.map((arm) => ({ ...arm, weapon: list.weapons[arm.weapon] })) }]
  )));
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
  const [before, after] = [armedFigures(list), armedFigures(next)];
  return Object.fromEntries(Object.keys(marks).filter((id) => before.has(id) && after.has(id)).map((id) => {
    const pairs = [...pairArms(before.get(id), after.get(id))];
    const cleared = pairs.map(([old]) => [`spent:${old.id}`, 0]);
    const spent = pairs.map(([old, arm]) => [`spent:${arm.id}`, marks[id][`spent:${old.id}`]]);
    return [id, { ...marks[id], ...Object.fromEntries([...cleared, ...spent]) }];
  }));
}

function* figureChanges(old, figure) {
  const armour = ({ armour, armourDie }) => (armourDie ? `${armour} (d${armourDie})` : armour);
  const abilities = ({ abilities }) => abilities || "no abilities";
  const mark = ({ mark }) => (mark ? `marked “${mark}”` : "no mark");
  if (old.name !== figure.name) yield `renamed ${figure.name}`;
  if (old.squad !== figure.squad) yield `now in ${figure.squad}`;
  for (const fact of [chitWords, abilities, armour, mark]) yield* changed(fact(old), fact(figure));
  const pairs = pairArms(old, figure);
  for (const before of old.arms) {
    const after = pairs.get(before);
    if (!after) yield `loses ${before.text}`;
    else if (after.text !== before.text) yield `${before.text} → ${after.text}`;
    if (after && profileOf(after.weapon) !== profileOf(before.weapon)) yield `${after.weapon.name} has a new profile`;
  }
  for (const arm of figure.arms) if (![...pairs.values()].includes(arm)) yield `gains ${arm.text}`;
  if (old.notes !== figure.notes) yield "new notes";
  if (old.record !== figure.record) yield figure.record ?? "no service record";
  if (old.points !== figure.points) yield `${number(old.points)} → ${counted(figure.points, "point")}`;
}

function* forceChanges(list, next) {
  const after = armedFigures(next);
  for (const [id, old] of armedFigures(list)) {
    const changes = after.has(id) ? [...figureChanges(old, after.get(id))] : [];
    if (changes.length) yield `${old.name}: ${changes.join("; ")}.`;
  }
}
