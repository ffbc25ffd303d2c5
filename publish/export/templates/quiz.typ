#import "prose.typ": ink, lesson, prose

// The students' file is made from content that holds no answer.
#let is-key = lesson.warning != none

#set document(title: lesson.name, keywords: lesson.keywords, date: none)
#set text(font: lesson.fonts, size: 10.5pt, lang: lesson.language.split("-").first(), fill: ink("text"))
// The foot is deep enough for US Letter to lose nothing.
#set page(paper: "a4", margin: (x: 18mm, top: 20mm, bottom: 24mm), header: if is-key {
  block(width: 100%, fill: black, inset: 2mm, align(center, text(fill: white, strong(prose(lesson.warning)))))
})
#show heading: set text(15pt)
#let rule(width) = box(width: width, line(length: 100%, stroke: 0.5pt))

// Each column of the data is a row here, which leaves the page to the working.
#let data(variant) = table(
  columns: (auto,) * variant.table.len(), stroke: 0.5pt + ink("muted"), inset: (x: 3mm, y: 1.8mm),
  align: (x, _) => horizon + if x == 0 { left } else { right },
  ..range(2).map(column => variant.table.map(row => prose(row.at(column)))).flatten(),
)

#let question(number, each) = grid(
  columns: (7mm, 1fr, auto), column-gutter: (0mm, 4mm),
  strong[#number.],
  {
    prose(each.asks)
    if each.choices.len() > 0 {
      block(above: 0.8em, for (at, choice) in each.choices.enumerate() {
        box[#strong(numbering("A", at + 1))#h(0.5em)#prose(choice)]
        h(1.5em, weak: true)
      })
    }
  },
  rect(width: 30mm, height: 8mm, stroke: 0.6pt),
)

#let sheet(variant) = {
  let head = {
    grid(columns: (1fr, auto), gutter: 1em,
      heading(outlined: false, prose(lesson.title)), text(15pt, strong(prose(variant.label))))
    block(above: 8mm)[#prose(lesson.student) #rule(90mm)]
    par(prose(variant.intro))
    data(variant)
  }
  let questions = variant.questions.enumerate(start: 1).map(pair => question(..pair))
  // One page a student, however long the words: what is left over is room to work in.
  layout(room => {
    let packed(size) = text(size, stack(spacing: 3mm, block(head), ..questions))
    let fits(size) = measure(packed(size), width: room.width).height < room.height - 5mm
    set text((10.5pt, 9.5pt, 8.5pt, 7.5pt).find(fits)) if fits(7.5pt)
    block(height: room.height, {
      head
      v(2mm)
      for (each, shown) in variant.questions.zip(questions) {
        block(spacing: 0mm, inset: (top: 2mm), shown)
        v(if each.choices.len() > 0 { 0.25fr } else { 1fr })
      }
    })
  })
}

#let answers(variant) = block(breakable: false, below: 7mm, {
  heading(prose(variant.label))
  set text(9pt)
  data(variant)
  table(
    columns: (auto, 42mm, 1fr), stroke: (_, _) => (top: 0.3pt + ink("muted")), inset: 1.5mm,
    ..variant.questions.enumerate(start: 1).map(((number, each)) => (
      [#number.], [#strong(prose(each.answer)) #prose(each.margin)], 
      each.working.map(step => box(prose(step))).join(h(1.2em, weak: true)),
    )).flatten(),
  )
})

#if is-key { block(below: 6mm, emph(prose(lesson.title))) }
#for variant in lesson.variants {
  if is-key { answers(variant) } else { pagebreak(weak: true); sheet(variant) }
}
