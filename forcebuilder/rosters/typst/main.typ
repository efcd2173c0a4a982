// Every PDF starts here. pdf.py gives it the data.
#import "pieces.typ": *
#import "roster.typ": roster
#import "cards.typ": cards
#import "chits.typ": chits

#let data = json(bytes(sys.inputs.data))

#set document(title: data.title)
#set page(
  paper: if options.paper == "letter" { "us-letter" } else { "a4" },
  margin: (x: 13mm, top: 12mm, bottom: 16mm),
)
#set text(
  9pt,
  font: ("Barlow", "Noto Sans", "Liberation Sans", "Arial", "DejaVu Sans"),
  stretch: 87.5%,
  lang: "en",
  region: "gb",
  number-width: "tabular",
  ligatures: false,
)
#set par(leading: 0.5em)
#show heading: set text(22pt)
// A long word moves to the next line whole, and breaks only if it is still too wide.
#show regex("[!-,.-~\u{a1}-\u{52f}]{14,}"): word => box({
  for piece in word.text.clusters().chunks(3) { box(piece.join()) }
})

#let start-of(index) = label("force-" + str(index))

#let contents() = {
  set page(footer: footer(data.title))
  banner("Game night", data.title)
  table(
    columns: (1fr, 1.4fr, 1.4fr, auto, auto, auto),
    align: (x, _) => horizon + if x > 2 { right } else { left },
    stroke: (_, y) => (bottom: hairline),
    inset: (x: 1.5mm, y: 2mm),
    table.header(..("Player", "Force", "Method", "Warnings", "Points", "Page").map(caption)),
    ..for (index, (roster, reasons)) in data.forces.enumerate() {
      let page = context link(start-of(index), str(locate(start-of(index)).page()))
      (
        strong(roster.player),
        roster.name + if reasons.len() > 0 [\ #strong[Not legal.] #small(reasons.slice(0, calc.min(3, reasons.len())).join(" "))],
        small(terms(roster)),
        if roster.warnings.len() > 0 { str(roster.warnings.len()) } else [–],
        strong(roster.total),
        page,
      ).map(table.cell.with(breakable: false))
    },
  )
}

#if data.contents { contents() }
#for (index, force) in data.forces.enumerate() {
  pagebreak(weak: true)
  let layout = (roster: roster, cards: cards, chits: chits).at(options.layout)
  layout(force, [#metadata(index)#start-of(index)])
}
