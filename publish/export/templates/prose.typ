#let lesson = json("content.json")
#let ink(role) = rgb(lesson.colours.at(role))
#let tinted(role, body) = text(fill: ink(role), body)
#let prose(runs) = for run in runs {
  let body = if "maths" in run { eval(run.maths, mode: "math", scope: (tinted: tinted)) } else { run.text }
  if run.role == none { [#body] } else { text(fill: ink(run.role), body) }
}
