// The printed deck: nine cards to a page, each page followed by its backs, then the rules.
#import "face.typ": face
#import "rules.typ": rules-sheet

#let deck = json(bytes(sys.inputs.deck))
#let (card-width, card-height) = (63mm, 88mm)
#let (grid-width, grid-height) = (3 * card-width, 3 * card-height)

#set document(title: "Time Bandits: print and play")
#set page(paper: deck.paper, margin: 0mm)
#set text(font: deck.fonts.text, size: 7pt, fill: rgb(deck.colours.ink))

// Measured from the grid's top left corner. The grid is centred, so both sides of a sheet agree.
#let on-grid(x, y, body) = place(
  dx: 50% - grid-width / 2 + x,
  dy: 50% - grid-height / 2 + y,
  body,
)

#let cards(faces, bleed, mirrored: false) = {
  let corners = range(faces.len()).map(slot => {
    let column = calc.rem(slot, 3)
    ((if mirrored { 2 - column } else { column }) * card-width, calc.quo(slot, 3) * card-height)
  })
  let ground = rect(
    width: card-width + 2 * bleed,
    height: card-height + 2 * bleed,
    fill: rgb(deck.colours.ground),
  )
  for (x, y) in corners { on-grid(x - bleed, y - bleed, ground) }
  for ((x, y), picture) in corners.zip(faces) {
    on-grid(x, y, face(picture, card-width, card-height, card-width / deck.units-across))
  }
}

// Drawn over the cards, in a grey that shows on deep blue and on white.
#let cut-guides = for n in range(4) {
  set line(length: 100%, stroke: 0.3pt + luma(55%))
  place(dx: 50% - grid-width / 2 + n * card-width, line(angle: 90deg))
  place(dy: 50% - grid-height / 2 + n * card-height, line())
}

// Letter paper leaves no room above or below the grid, so notes lie along its sides.
#let beside(side, row, body) = {
  let depth = 4mm
  let x = if side == left { -2mm - depth } else { grid-width + 2mm }
  let strip = box(width: card-height, height: depth, align(center + horizon, body))
  let turn = if side == left { -90deg } else { 90deg }
  on-grid(x, row * card-height, rotate(turn, reflow: true, strip))
}

#let ruler(unit, units, parts, label) = box(width: unit * units, height: 100%, {
  set line(stroke: 0.3pt)
  place(bottom + left, line(length: 100%))
  for tick in range(units * parts + 1) {
    // Longer at each half, and longer again at each whole.
    let length = 0.8mm + 0.5mm * (1, 2).filter(n => calc.rem(n * tick, parts) == 0).len()
    place(bottom + left, dx: tick * unit / parts, line(angle: 90deg, length: length))
  }
  place(top + center, label)
})

#let sheets = deck.faces.chunks(9)
#for (number, faces) in sheets.enumerate(start: 1) {
  page({
    cards(faces, 1.5mm)
    cut-guides
    beside(left, 0)[Time Bandits, sheet #number of #sheets.len()]
    beside(left, 1, ruler(1cm, 8, 10)[This ruler is 80 mm long at actual size])
    beside(right, 1, ruler(1in, 3, 8)[This ruler is 3 inches long at actual size])
    beside(right, 0)[Print at 100%#if deck.back != none [, on both sides, flipping on the long edge]]
  })
  if deck.back != none { page(cards(((deck.back, ()),) * faces.len(), 3mm, mirrored: true)) }
}

// Last, so that it cannot come between a face and its back.
#if deck.rulebook != none { rules-sheet(deck) }
