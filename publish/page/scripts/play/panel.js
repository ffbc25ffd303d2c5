// A playground's sliders, read-outs and status. All of their words are in the page already.
import { Format } from "../maths/numbers.js";
import { Rational } from "../maths/rational.js";

// A slider over a rising list of exact values.
export class Slider {
  constructor(input, notches) {
    this.input = input;
    this.notches = notches.map(Rational.of);
    this.floats = this.notches.map(({ float }) => float);
    input.max = notches.length - 1;
  }

  // The selected value, as a Rational.
  get value() {
    return this.notches[this.input.value];
  }

  // Selects the value that is nearest to this one.
  moveNear(float) {
    const misses = this.floats.map((notch) => Math.abs(notch - float));
    this.input.value = misses.indexOf(Math.min(...misses));
  }
}

// Writes a playground's read-outs and status.
export class Panel {
  constructor(form, { formats, digits, marks }) {
    Object.assign(this, { form, formats, digits, marks });
  }

  // Writes each named value in its read-out, with "=" or "≈". Null is written as a dash.
  show(values, exact = true) {
    for (const [name, value] of Object.entries(values)) {
      let format = new Format(this.formats[name], this.marks);
      // The student is out to make J small, so a small J must not read as 0.
      if (name === "cost") format = format.showing(value, this.digits);
      if (this.form.elements[`shown_${name}`]) this.write(name, value ? format.stated(value, exact) : "—");
    }
  }

  // Sets a read-out's text, and that of its slider for screen readers.
  write(name, text) {
    this.form.elements[`shown_${name}`].value = text;
    this.form.elements[name]?.setAttribute("aria-valuetext", text.replace("= ", ""));
  }

  // Writes a whole number in a read-out.
  count(name, number) {
    this.write(name, new Format(this.formats.count, this.marks).fixed(Rational.of(number)));
  }

  // Shows the status line of this state, and hides the others.
  report(state) {
    for (const line of this.form.querySelectorAll("[data-state]")) line.hidden = line.dataset.state !== state;
  }
}
