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
#set page(paper: "a4", margin: (x: 18mm, top: 16mm, bottom: 28mm), footer-descent: 3mm, footer: context {
  set text(8.5pt, fill: ink("muted"))
  grid(columns: (1fr, auto), gutter: 1em, prose(lesson.title), counter(page).display())
})
#let room = (width: 210mm - 2 * 18mm, height: 297mm - 16mm - 28mm)
#show title: set text(22pt)
#show heading.where(level: 1): set text(16pt)
#show heading.where(level: 1): set block(above: 1.7em, below: 0.9em)
#show heading.where(level: 2): set text(13pt)
#show heading.where(level: 2): set block(above: 1.6em, below: 0.7em)

#let masthead = {
  grid(
    columns: (1fr, auto), gutter: 1em, align: horizon,
    [#title(prose(lesson.title)) #prose(lesson.lead)],
    if lesson.logo != none {
      pdf.artifact(box(fill: rgb(lesson.logo.ground), inset: 2mm, radius: 2mm,
        image(lesson.logo.file, width: 20mm, height: 16mm, fit: "contain")))
    },
  )
  line(length: 100%, stroke: 1.2pt + ink("line"))
}

// `frame` is how wide a clip's whole frame would be, so type has one size in all its pictures.
#let sheet(clip, first-question, frame) = {
  heading(level: 2)[#text(fill: ink("muted"), str(clip.number))#h(0.5em) #prose(clip.title)]
  block(sticky: true, emph(prose(clip.question)))
  for passage in clip.passages {
    block(sticky: passage.picture != "", par(prose(passage.captions)))
    if passage.picture != "" {
      align(center, image(passage.picture, width: passage.width * frame, alt: passage.shows))
    }
  }
  if clip.questions.len() > 0 {
    block(width: 100%, fill: ink("panel"), inset: 3mm, radius: 1.5mm, breakable: false, {
      strong(prose(lesson.review))
      enum(start: first-question, ..clip.questions.map(each => {
        prose(each.asks)
        list(marker: sym.circle.stroked, ..each.choices.map(prose))
      }))
    })
  }
}

// Each clip has a page, with pictures as large as fit. Where the smallest do not, it runs on.
#let answers = ()
#for (p, part) in lesson.parts.enumerate() {
  for (c, clip) in part.clips.enumerate() {
    let whole(frame) = {
      if p + c == 0 { masthead }
      if c == 0 {
        heading(level: 1)[#text(fill: ink("line"), prose(part.label))#h(0.6em) #prose(part.title)]
      }
      sheet(clip, answers.len() + 1, frame)
    }
    pagebreak(weak: true)
    context {
      let fits(frame) = measure(whole(frame), width: room.width).height <= room.height
      let frame = (174mm, 160mm, 146mm, 134mm, 124mm).find(fits)
      whole(if frame == none { 160mm } else { frame })
    }
    answers += clip.questions.map(each => strong(prose(each.right)) + linebreak() + prose(each.answer))
  }
}

#if answers.len() > 0 {
  pagebreak()
  heading(level: 1, prose(lesson.answers))
  let many = answers.len() > 16
  set text(9pt) if many
  set par(leading: 0.5em, spacing: 0.75em) if many
  columns(if many { 2 } else { 1 }, enum(tight: false, ..answers))
}
