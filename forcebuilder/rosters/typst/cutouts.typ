// Poker-size cards and a sheet of chits. cutouts.py decides what goes on each card.
#import "pieces.typ": *

#let (card-width, card-height) = (63.5mm, 88.9mm)

#let card-head(card) = {
  let entry = card.entry
  grid(
    columns: (auto, 1fr, auto),
    align: horizon,
    if entry.chit != none { pad(right: 2mm, chit(entry.chit, 10mm)) },
    block(inset: (y: 1mm), text(10.5pt, strong[#entry.name#times(entry)])),
    pad(left: 1mm, align(right, stack(
      spacing: 1mm,
      text(11pt, strong(if entry.each == "" { entry.points } else { entry.each })),
      if entry.points != "" { caption(if entry.each == "" [pts] else [each]) },
    ))),
  )
}

#let card-facts(entry) = grid(
  columns: (11mm, 1fr),
  row-gutter: 1.5mm,
  align: (x, _) => if x == 0 { horizon } else { top },
  ..for (name, value) in (
    Quality: if entry.chit != none and entry.chit.die > 0 [d#entry.chit.die] else { "" },
    Mark: entry.mark,
    Role: entry.abilities,
    Armour: entry.armour,
  ) { if value != "" { (caption(name), value) } },
)

#let card-arm(arm) = {
  let weapon = arm.profile
  let cell(name, value) = stack(spacing: 0.6mm, caption(name), box(height: 5.2mm, align(horizon, value)))
  let bands = weapon.bands.map(((end, sides)) => cell([#end″], die(sides)))
  block(width: 100%, stroke: (top: hairline), inset: (top: 1.3mm), stack(
    spacing: 1.1mm,
    strong(arm.text),
    grid(
      columns: (1fr, 1fr, 1fr, 1.3fr, 1fr),
      align: center,
      ..if bands.len() > 0 { bands } else { ([],) * 3 },
      cell([Impact], strong(weapon.impact)),
      if weapon.melee_die != none { cell([Melee], die(weapon.melee_die)) },
    ),
    ..if weapon.traits != "" { (text(7pt, fill: muted, weapon.traits),) },
    ..if arm.rounds > 0 { (rounds(arm),) },
  ))
}

#let card-body(card) = {
  set block(spacing: 1.5mm)
  card-head(card)
  line(length: 100%, stroke: 1pt + accent)
  if card.number == 1 { card-facts(card.entry) }
  for arm in card.arms { card-arm(arm) }
  set text(7pt)
  for sum in card.working {
    grid(columns: (1fr, auto), gutter: 1mm, [#sum.label: #text(fill: muted, sum.working)], sum.points)
  }
  if card.notes != "" { block(above: 2mm, card.notes) }
}

#let card-foot(card, roster) = {
  set text(5.5pt, fill: muted)
  let status = ("Suppressed", "Wounded", "Out").map(name => [#box(baseline: 0.6mm, ring) #caption(name)])
  stack(
    spacing: 1.3mm,
    grid(
      columns: (1fr, auto),
      align: horizon,
      if card.number == 1 { status.join(h(2mm)) } else { caption[Continued] },
      if card.parts > 1 { caption[#card.number/#card.parts] },
    ),
    line(length: 100%, stroke: hairline),
    [#roster.name · #card.squad \ #terms(roster)],
  )
}

// The room was only estimated. If a font proves wider, the card shrinks rather than lose a word.
#let fitted(body) = layout(room => {
  let needs = measure(body, width: room.width).height
  if needs <= room.height { body } else {
    scale(room.height / needs * 100%, reflow: true, block(width: room.width, height: needs, body))
  }
})

#let card(card, roster) = block(width: card-width, height: card-height, inset: 3.5mm, {
  set text(8pt)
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
