#import "prose.typ": ink, lesson, prose

#set document(title: lesson.name, date: none)
#set text(font: lesson.fonts, size: 10.5pt, lang: lesson.language.split("-").first(), fill: ink("text"))
#set par(spacing: 0.9em)
// The foot is deep enough for US Letter to lose nothing.
#set page(paper: "a4", margin: (x: 18mm, top: 16mm, bottom: 28mm), footer-descent: 3mm, footer: context {
  set text(8.5pt, fill: ink("muted"))
  grid(columns: (1fr, auto), gutter: 1em, prose(lesson.title), counter(page).display())
})
#show title: set text(22pt)
#show heading.where(level: 1): set text(16pt)
#show heading.where(level: 1): set block(above: 1.7em, below: 0.9em)
#show heading.where(level: 2): set text(13pt)
#show heading.where(level: 2): set block(above: 1.8em, below: 0.7em)
#let room = (width: 210mm - 2 * 18mm, height: 297mm - 16mm - 28mm)
// How wide a clip's whole frame would be, so that type has one size in all pictures.
#let frame = 128mm
#let hairline = 0.4pt + ink("muted")
#let word(key) = prose(lesson.headings.at(key))
#let chapter(key) = { pagebreak(weak: true); heading(level: 1, word(key)) }

#let formulas(all, gap: 2mm, ..style) = table(
  columns: (38mm, 1fr), align: horizon, inset: (x: 3mm, y: gap), stroke: none, ..style,
  ..all.map(each => (
    text(0.92em, prose(each.name)),
    each.equations.map(equation => box(text(top-edge: "bounds", bottom-edge: "bounds", prose(equation)))).join(h(2.2em, weak: true)),
  )).flatten(),
)

#let passage(each) = if each.picture == "" { list(prose(each.caption)) } else {
  block(breakable: false, grid(
    columns: (frame, 1fr), gutter: 4mm, align: (center + horizon, left + horizon),
    image(each.picture, width: each.width * frame, alt: each.shows),
    text(9pt, prose(each.caption)),
  ))
}

#let working(each) = block(breakable: false, width: 100%, inset: (left: 3mm, y: 1mm), stroke: (left: hairline), {
  set text(10pt)
  let lines(steps) = par(leading: 0.9em, steps.map(prose).join(linebreak()))
  strong(prose(each.heading))
  if each.given.len() > 0 { lines(each.given) }
  if each.table.len() > 0 {
    table(
      columns: each.table.first().len(), align: right, inset: (x: 3mm, y: 1.2mm),
      stroke: (_, y) => if y == 0 { (bottom: hairline) },
      ..each.table.map(row => row.map(prose)).join(),
    )
  }
  lines(each.steps)
})

#let notes(clip) = {
  heading(level: 2)[#text(fill: ink("muted"), str(clip.number))#h(0.5em) #prose(clip.title)]
  if clip.question.len() > 0 { block(sticky: true, emph(prose(clip.question))) }
  if clip.text.len() > 0 { block(sticky: true, prose(clip.text)) }
  if clip.formulas.len() > 0 { block(breakable: false, formulas(clip.formulas, fill: ink("panel"))) }
  // The point never stands alone at the top of a page.
  let blocks = clip.passages.map(passage) + clip.workings.map(working)
  for (at, each) in blocks.enumerate(start: 1) {
    block(sticky: at == blocks.len() and clip.point.len() > 0, above: 1.3em, each)
  }
  if clip.point.len() > 0 {
    block(width: 100%, breakable: false, inset: 2.5mm, radius: 1.5mm, stroke: 0.8pt + ink("line"))[
      #text(fill: ink("line"), strong(word("point")))#h(0.8em) #prose(clip.point)
    ]
  }
}

#let question(number, each) = grid(
  columns: (8mm, 1fr, auto), column-gutter: (0mm, 4mm),
  strong[#number.],
  {
    prose(each.asks)
    if each.choices.len() > 0 {
      block(above: 0.7em, for (at, choice) in each.choices.enumerate() {
        box[#strong(numbering("A", at + 1))#h(0.5em)#prose(choice)]
        h(1.5em, weak: true)
      })
    }
  },
  rect(width: if each.choices.len() > 0 { 9mm } else { 26mm }, height: 7mm, stroke: hairline),
)

#grid(
  columns: (1fr, auto), gutter: 1em, align: horizon,
  [#title(prose(lesson.title)) #prose(lesson.lead)],
  if lesson.logo != none {
    pdf.artifact(box(fill: rgb(lesson.logo.ground), inset: 2mm, radius: 2mm,
      image(lesson.logo.file, width: 20mm, height: 16mm, fit: "contain")))
  },
)
#line(length: 100%, stroke: 1.2pt + ink("line"))

#for part in lesson.parts {
  heading(level: 1)[#text(fill: ink("line"), prose(part.label))#h(0.6em) #prose(part.title)]
  part.clips.map(notes).join()
}

// The formulas keep to one page, in the largest type that fits.
#if lesson.formulas.len() > 0 {
  chapter("formulas")
  par(word("sums"))
  context {
    let sheet(size) = text(size, formulas(lesson.formulas, gap: 0.5em, stroke: (_, _) => (top: hairline)))
    let fits(size) = measure(sheet(size), width: room.width).height < room.height - 22mm
    let size = (10.5pt, 9.5pt, 9pt, 8.5pt, 8pt, 7.5pt).find(fits)
    sheet(if size == none { 7pt } else { size })
  }
}

#if lesson.review.len() > 0 {
  chapter("review")
  for (at, each) in lesson.review.enumerate() {
    if at == 0 or each.clip != lesson.review.at(at - 1).clip {
      block(sticky: true, above: 1.4em, text(fill: ink("muted"), emph(prose(each.clip))))
    }
    block(breakable: false, question(at + 1, each))
  }
}

#let exercises = lesson.exercises.questions
#if exercises.len() > 0 {
  chapter("exercises")
  par(prose(lesson.exercises.intro))
  // Each column of the data is a row here, which leaves the page to the working.
  let rows = lesson.exercises.table
  table(
    columns: rows.len(), stroke: hairline, inset: (x: 3mm, y: 1.8mm),
    align: (x, _) => horizon + if x == 0 { left } else { right },
    ..range(2).map(column => rows.map(row => prose(row.at(column)))).flatten(),
  )
  for (number, each) in exercises.enumerate(start: lesson.review.len() + 1) {
    // A longer working gets more room.
    block(breakable: false, { question(number, each); v(10mm + 9mm * each.working.len()) })
  }
}

#let asked = lesson.review + exercises
#if lesson.with_answers and asked.len() > 0 {
  chapter("answers")
  set text(9pt)
  set par(leading: 0.5em, spacing: 0.75em)
  columns(if asked.len() > 16 { 2 } else { 1 }, enum(tight: false, ..asked.map(each => {
    [#strong(prose(each.answer)) #prose(each.margin)]
    for step in each.working { linebreak(); prose(step) }
  })))
}
