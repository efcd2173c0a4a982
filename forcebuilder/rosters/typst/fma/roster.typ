// The roster: each squad's figures, then the weapons in use.
#import "../page.typ": footer
#import "../pieces.typ": *

#let columns = (
  if options.hide_ratings { 0mm } else { 17mm },
  1fr,
  0.8fr,
  1.3fr,
  18mm,
  if options.hide_points { 0mm } else { 15mm },
)
#let cells(..cells) = grid(
  columns: columns,
  align: (x, _) => horizon + if x == 5 { right } else { left },
  inset: (x, _) => (right: if x in (1, 2, 3) { 2.5mm } else { 0mm }),
  ..cells,
)
#let thirds(..cells) = grid(columns: (1fr,) * 3, align: center, ..cells)
#let under(body) = pad(left: columns.first(), body)

#let working(lines) = {
  set text(7.5pt)
  grid(
    columns: (1fr, 2.2fr, 12mm),
    gutter: 1.3mm,
    ..for line in lines { (line.label, text(fill: muted, line.working), align(right, line.points)) },
  )
}

#let figure-line(entry) = cells(
  if entry.chit != none and entry.blanks == 0 {
    grid(
      columns: 2,
      gutter: 1mm,
      chit(entry.chit, 7mm),
      if entry.chit.die > 0 { die(entry.chit.die) },
    )
  },
  {
    text(10pt, strong[#entry.name#times(entry)])
    let more = (entry.abilities, entry.mark).filter(words => words != "")
    if more.len() > 0 [\ #small(more.join(" · "))]
  },
  entry.armour,
  if entry.arms.len() == 0 { small[Bare hands] } else {
    entry.arms.map(arm => [#arm.text #rounds(arm)]).join(linebreak())
  },
  thirds(..(if entry.count == 1 { ring } else { blank(4mm) },) * 3),
  {
    text(10pt, strong(entry.points))
    if entry.each != "" [\ #small[#entry.each each]]
  },
)

// A figure stays on one page with the start of its notes and working.
#let figure-rows(entry) = {
  let blanks = if entry.blanks > 0 {
    ((chit((quality: ""), 7mm),) * entry.blanks).join[ ]
  }
  let (notes, sums) = (entry.notes.map(note), entry.working.map(working))
  let first = (blanks, notes.at(0, default: none))
  let rest = notes.slice(calc.min(1, notes.len())) + sums
  if notes.len() <= 1 and sums.len() > 0 { first.push(rest.remove(0)) }
  let lead = stack(spacing: 1.6mm, figure-line(entry), ..first.filter(it => it != none).map(under))
  (whole(lead, inset: (y: 1.3mm), stroke: (top: hairline)),)
  rest.map(part => whole(under(part), inset: (bottom: 1.4mm)))
}

#let squad-table(squad) = {
  let titles = cells(
    if not options.hide_ratings { caption[Chit] },
    ..("Figure", "Armour", "Weapons").map(caption),
    thirds(..("Sup", "Wnd", "Out").map(caption)),
    if not options.hide_points { caption[Points] },
  )
  let rows = squad.entries.map(figure-rows).flatten()
  block(above: 4.5mm, grid(
    columns: 100%,
    grid.header(stack(group-bar(squad), pad(y: 1.4mm, titles))),
    ..rows,
    grid.hline(stroke: hairline),
    ..squad.notes.map(words => whole(note(words), inset: (top: 1.6mm))),
  ))
}

#let weapon-cells(..cells) = grid(
  columns: (1.2fr, 19mm, 19mm, 19mm, 15mm, 14mm, 1fr),
  align: horizon,
  inset: (right: 1.5mm),
  ..cells,
)

#let weapon-row(weapon) = whole(inset: (y: 0.8mm), stroke: (top: hairline), weapon-cells(
  strong(weapon.name),
  ..if weapon.bands.len() == 0 { ([–],) * 3 } else {
    weapon.bands.map(((end, sides)) => grid(columns: 2, gutter: 1.2mm, die(sides), [#end″]))
  },
  strong(weapon.impact),
  if weapon.melee_die == none [–] else { die(weapon.melee_die) },
  small(weapon.traits),
))

#let weapons-table(weapons) = block(above: 4.5mm, breakable: weapons.len() > 8, grid(
  columns: 100%,
  grid.header(stack(
    bar([Weapons], small[Each band's die, and where the band ends]),
    pad(y: 1.4mm, weapon-cells(
      ..("Weapon", "Close", "Medium", "Long", "Impact", "Melee", "Traits").map(caption),
    )),
  )),
  ..weapons.map(weapon-row),
  grid.hline(stroke: hairline),
))

#let roster(force) = {
  let roster = force.roster
  set page(footer: footer[#roster.name · #roster.terms])
  if force.is_first {
    masthead(roster, roster.copy)
    for words in roster.notes { whole(note(words), spacing: 2mm) }
  }
  for squad in roster.squads { squad-table(squad) }
  if force.is_last {
    if roster.weapons.len() > 0 { weapons-table(roster.weapons) } else [No figures are fielded.]
  }
}
