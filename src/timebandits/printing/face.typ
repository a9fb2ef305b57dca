// One face, at any size.

// A line that typesetting.py lifted out of a face, narrowed if need be to the room kept for it.
#let lifted-line(line, unit) = context {
  let length(name) = float(line.at(name)) * unit
  let words = text(
    size: length("font-size"),
    weight: int(line.font-weight),
    style: line.font-style,
    fill: rgb(line.fill),
    top-edge: "baseline",
    line.text,
  )
  let natural = measure(words).width
  let width = calc.min(natural, length("textLength"))
  let x = length("x") - if line.text-anchor == "middle" { width / 2 } else { 0mm }
  let narrowed = scale(
    x: if width < natural { width / natural * 100% } else { 100% },
    origin: left,
    box(width: natural + 1mm, words),
  )
  let turn = if "transform" in line { 90deg } else { 0deg }
  rotate(turn, origin: top + left, move(dx: x, dy: length("y"), narrowed))
}

// `unit` is the length of one of the picture's own units.
#let face((svg, lines), width, height, unit) = box(width: width, height: height, {
  place(top + left, image(bytes(svg), width: width, height: height))
  for line in lines { place(top + left, lifted-line(line, unit)) }
})
