#let lesson = json("content.json")
#let ink(role) = rgb(lesson.colours.at(role))
#let prose(runs) = for run in runs {
  let body = if "maths" in run { eval(run.maths, mode: "math") } else { run.text }
  if run.role == none { [#body] } else { text(fill: ink(run.role), body) }
}

#set document(title: lesson.name, date: none)
#set text(font: lesson.fonts, size: 10.5pt, lang: lesson.language.split("-").first(), fill: ink("text"))
#set par(spacing: 0.9em)
// The foot is deep enough for US Letter to lose nothing.
#set page(paper: "a4", margin: (x: 18mm, top: 18mm, bottom: 30mm), footer-descent: 4mm, footer: context {
  set text(8.5pt, fill: ink("muted"))
  grid(columns: (1fr, auto), gutter: 1em, prose(lesson.title), counter(page).display())
})
#show title: set text(22pt)
#show heading.where(level: 1): set text(16pt)
#show heading.where(level: 1): set block(above: 1.7em, below: 0.9em)
#show heading.where(level: 2): set text(13pt)
#show heading.where(level: 2): set block(above: 1.6em, below: 0.7em)

#grid(
  columns: (1fr, auto), gutter: 1em, align: horizon,
  [#title(prose(lesson.title)) #prose(lesson.lead)],
  if lesson.logo != none {
    pdf.artifact(box(fill: rgb(lesson.logo.ground), inset: 2mm, radius: 2mm,
      image(lesson.logo.file, width: 20mm, height: 16mm, fit: "contain")))
  },
)
#line(length: 100%, stroke: 1.2pt + ink("line"))

#let answers = ()
#for part in lesson.parts {
  heading(level: 1)[#text(fill: ink("line"), prose(part.label))#h(0.6em) #prose(part.title)]
  for clip in part.clips {
    heading(level: 2)[#text(fill: ink("muted"), str(clip.number))#h(0.5em) #prose(clip.title)]
    block(sticky: true, emph(prose(clip.question)))
    for passage in clip.passages {
      par(prose(passage.captions))
      if passage.picture != "" {
        // Every picture has the same scale, so type in them has one size.
        align(center, image(passage.picture, width: passage.width * 96%, alt: passage.shows))
      }
    }
    if clip.questions.len() > 0 {
      block(width: 100%, fill: ink("panel"), inset: 3mm, radius: 1.5mm, breakable: false, {
        strong(prose(lesson.review))
        enum(start: answers.len() + 1, tight: false, ..clip.questions.map(each => prose(each.asks)))
      })
      answers += clip.questions.map(each => prose(each.answer))
    }
  }
}

#if answers.len() > 0 {
  pagebreak()
  heading(level: 1, prose(lesson.answers))
  let many = answers.len() > 16
  set text(if many { 8.5pt } else { 10.5pt })
  set par(leading: 0.5em, spacing: 0.75em) if many
  columns(if many { 2 } else { 1 }, enum(tight: false, ..answers))
}
