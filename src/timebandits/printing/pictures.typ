// Pages of faces in a grid, each in the middle of its cell. A point becomes a pixel.
#import "face.typ": face

#let job = json(bytes(sys.inputs.job))
#let (width, height) = job.units.map(units => units * job.scale * 1pt)
#let (cell-width, cell-height) = job.cell.map(pixels => pixels * 1pt)

#set text(font: job.font)
#for faces in job.pages {
  let rows = calc.ceil(faces.len() / job.columns)
  page(
    width: job.columns * cell-width,
    height: rows * cell-height,
    margin: 0pt,
    fill: rgb(job.ground),
    grid(
      columns: (cell-width,) * job.columns,
      rows: cell-height,
      align: center + horizon,
      ..faces.map(picture => if picture != none { face(picture, width, height, job.scale * 1pt) }),
    ),
  )
}
