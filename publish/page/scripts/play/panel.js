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

  get value() {
    return this.notches[this.input.value];
  }

  moveNear(float) {
    const misses = this.floats.map((notch) => Math.abs(notch - float));
    this.input.value = misses.indexOf(Math.min(...misses));
  }
}

export class Panel {
  constructor(form, { formats, marks }) {
    Object.assign(this, { form, formats, marks });
  }

  // A value may be null, where there is none.
  show(values, exact = true) {
    for (const [name, value] of Object.entries(values)) {
      const format = new Format(this.formats[name], this.marks);
      if (this.form.elements[`shown_${name}`]) this.write(name, value ? format.stated(value, exact) : "—");
    }
  }

  write(name, text) {
    this.form.elements[`shown_${name}`].value = text;
    this.form.elements[name]?.setAttribute("aria-valuetext", text.replace("= ", ""));
  }

  count(name, number) {
    this.write(name, new Format(this.formats.count, this.marks).fixed(Rational.of(number)));
  }

  report(state) {
    for (const line of this.form.querySelectorAll("[data-state]")) line.hidden = line.dataset.state !== state;
  }
}
