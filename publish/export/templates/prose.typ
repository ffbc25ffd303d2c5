#let lesson = json("content.json")
#let ink(role) = rgb(lesson.colours.at(role))
#let prose(runs) = for run in runs {
  let body = if "maths" in run { eval(run.maths, mode: "math") } else { run.text }
  if run.role == none { [#body] } else { text(fill: ink(run.role), body) }
}
