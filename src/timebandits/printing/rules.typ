// The rules on one page, in the largest type that fits.
#let rules-sheet(deck) = page(margin: (x: 16mm, y: 14mm), {
  let metal = rgb(deck.colours.metal)
  let gutter = 8mm
  let title = text.with(font: deck.fonts.title, weight: "bold")
  set text(size: 10pt)

  let masthead = align(center, {
    title(size: 30pt)[Time Bandits]
    block(above: 3mm, text(size: 12pt, style: "italic")[How to play (#deck.name)])
    line(length: 100%, stroke: 1pt + metal)
  })

  let key = {
    line(length: 100%, stroke: 1pt + metal)
    grid(
      columns: (1fr,) * deck.kinds.len(),
      align: center,
      ..deck.kinds.map(((kind, copies, badge)) => stack(
        spacing: 1.8mm,
        image(bytes(badge), width: 9mm),
        strong(kind),
        [× #copies],
      )),
    )
  }

  // "2. Travel." and "Kevin:" lead their paragraphs. A very long word may break anywhere.
  let paragraph(words) = {
    let words = words.replace(regex("\S{16,}"), long => long.text.clusters().join(sym.zws))
    let lead = words.match(regex("^(\d\. \w+\.|[^.:]+:) "))
    par(if lead == none { words } else { strong(lead.text) + words.slice(lead.end) })
  }

  let sections(size) = {
    set text(size: size)
    set par(leading: 0.55em, spacing: 0.85em)
    for (name, paragraphs) in deck.rulebook {
      block(above: 1.6em, below: 0.8em, sticky: true, title(size: 1.2em, name))
      paragraphs.map(paragraph).join()
    }
  }

  let body = layout(room => {
    let column = (room.width - gutter) / 2
    // A little over half, since a column cannot break just anywhere.
    let height(size) = 0.53 * measure(sections(size), width: column).height
    let size = 13pt
    while height(size) > room.height { size -= 0.25pt }
    block(height: height(size), columns(2, gutter: gutter, sections(size)))
  })

  let parts = grid(rows: (auto, 1fr, auto), columns: 100%, row-gutter: 5mm, masthead, body, key)
  block(height: 100%, parts)
})
