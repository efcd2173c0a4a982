// Poker-size cards and a sheet of chits. cutouts.py decides what goes on each card.
#import "pieces.typ": *

#let (card-width, card-height) = (63.5mm, 88.9mm)

#let card-head(entry) = block(
  width: 100%,
  fill: wash,
  stroke: (bottom: 1.2pt + accent),
  inset: 1.2mm,
  grid(
    columns: (auto, 1fr, auto),
    align: horizon,
    if entry.chit != none { pad(right: 2mm, chit(entry.chit, 10mm)) },
    block(inset: (y: 0.8mm), par(leading: 0.35em, text(12pt, strong[#entry.name#times(entry)]))),
    if entry.chit != none and entry.chit.die > 0 { pad(left: 1mm, die(entry.chit.die, size: 8mm)) },
  ),
)

#let card-facts(entry) = grid(
  columns: (10mm, 1fr),
  row-gutter: 1.7mm,
  ..for (name, value) in (Mark: entry.mark, Role: entry.abilities, Armour: entry.armour) {
    if value != "" { (pad(top: 0.7mm, caption(name)), value) }
  },
)

#let card-arm(arm) = {
  let weapon = arm.profile
  let cell(name, value) = stack(
    spacing: 0.7mm,
    text(7pt, fill: muted, name),
    box(height: 6.4mm, align(horizon, value)),
  )
  let bands = weapon.bands.map(((end, sides)) => cell([to #end″], die(sides, size: 7mm)))
  block(width: 100%, stroke: (top: hairline), inset: (top: 1.5mm), stack(
    spacing: 1.3mm,
    [#strong(arm.text) #rounds(arm)],
    ..if weapon.traits != "" { (small(weapon.traits),) },
    grid(
      columns: (1fr, 1fr, 1fr, 1.3fr, 1fr),
      align: center,
      ..if bands.len() > 0 { bands } else { ([],) * 3 },
      cell([Impact], text(11pt, strong(weapon.impact))),
      if weapon.melee_die != none { cell([Melee], die(weapon.melee_die, size: 7mm)) },
    ),
  ))
}

#let card-body(card) = {
  set block(spacing: 1.6mm)
  card-head(card.entry)
  if card.number == 1 { card-facts(card.entry) }
  for arm in card.arms { card-arm(arm) }
  set text(7.5pt)
  for sum in card.working {
    let words = [#sum.label: #text(fill: muted, sum.working)]
    grid(columns: (1fr, auto), gutter: 1mm, words, strong(sum.points))
  }
  if card.notes != "" { block(above: 2mm, card.notes) }
}

#let card-foot(card, roster) = {
  let entry = card.entry
  let status(name) = [#box(baseline: 0.6mm, ring) #caption(name)]
  let price = if entry.each != "" [*#entry.each* #caption[each]] else [*#entry.points* #caption[pts]]
  stack(
    spacing: 1.3mm,
    if card.number == 1 { ("Suppressed", "Wounded", "Out").map(status).join(h(1fr)) },
    line(length: 100%, stroke: 0.8pt + accent),
    grid(
      columns: (1fr, auto),
      column-gutter: 1.5mm,
      align: horizon,
      text(6pt, fill: muted)[#roster.name · #card.squad \ #terms(roster)],
      align(right, stack(
        spacing: 1mm,
        ..if entry.points != "" and card.number == 1 { (text(13pt, price),) },
        ..if card.number > 1 { (caption[Continued],) },
        ..if card.parts > 1 { (caption[#card.number/#card.parts],) },
      )),
    ),
  )
}

// Spare room is ruled for notes. The room was only estimated, so if a font proves wider, the card
// shrinks rather than lose a word.
#let fitted(body) = layout(room => {
  let needs = measure(body, width: room.width).height
  if needs > room.height {
    scale(room.height / needs * 100%, reflow: true, block(width: room.width, height: needs, body))
  } else {
    for rule in range(int((room.height - needs - 1mm) / 6mm)) {
      place(dy: room.height - 1mm - rule * 6mm, line(length: 100%, stroke: 0.3pt + luma(200)))
    }
    body
  }
})

#let card(card, roster) = block(width: card-width, height: card-height, inset: 3.5mm, {
  grid(rows: (1fr, auto), row-gutter: 1mm, fitted(card-body(card)), card-foot(card, roster))
})

#let cut-marks(count) = for row in range(calc.ceil(count / 3) + 1) {
  for column in range(calc.min(count, 3) + 1) {
    let (x, y) = (column * card-width, row * card-height)
    place(line(start: (x - 2.5mm, y), length: 5mm, stroke: 0.4pt))
    place(line(start: (x, y - 2.5mm), length: 5mm, angle: 90deg, stroke: 0.4pt))
  }
}

#let cards(force, start) = {
  let roster = force.roster
  for (index, cards) in force.cards.enumerate() {
    page(margin: 0mm, place(center + horizon, block(width: 3 * card-width, height: 3 * card-height, {
      set align(top + left)
      if index == 0 { start }
      cut-marks(cards.len())
      grid(columns: 3, ..cards.map(one => card(one, roster)))
    })))
  }
  // Cards have no room for warnings, which must still reach the table.
  if force.cards.len() == 0 or roster.warnings.len() > 0 or font-warning != "" {
    if force.cards.len() == 0 { start }
    masthead(roster, "Cards")
  }
}

#let named-chit(named) = {
  let (chit, name) = named
  let (fill, lettering) = colours-of(chit)
  set text(fill: lettering)
  block(width: 20mm, height: 20mm, fill: fill, stroke: 0.4pt, inset: 1.4mm, {
    if chit.quality != "" {
      place(top + left, text(8.5pt, strong(chit.quality)))
      place(top + right, text(8.5pt)[d#chit.die])
      place(center + horizon, dy: -0.8mm, text(24pt, strong(str(chit.motivation))))
    }
    place(center + bottom, par(leading: 0.7mm, text(6pt, name)))
  })
}

#let chits(force, start) = {
  let roster = force.roster
  set page(footer: footer[#roster.name · #terms(roster)])
  start
  masthead(roster, "Chits")
  for squad in force.chits {
    block(above: 5mm, below: 2mm, sticky: true, text(11pt, strong(squad.title)))
    for row in squad.rows {
      block(spacing: 0mm, breakable: false, stack(dir: ltr, ..row.map(named-chit)))
    }
  }
}
