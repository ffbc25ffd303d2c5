// Writes numbers as `Format` in core/text/numbers.py does, with the marks that Python hands over.
import { Rational } from "./rational.js";

// A value so many places below a format's last digit is only a file's rounding noise.
const NOISE_PLACES = 8;

// Writes Rationals to a fixed last digit. `last` is that digit's power of ten.
export class Format {
  constructor({ last, digits, scientific }, marks) {
    Object.assign(this, { last, digits, scientific, marks });
  }

  // This format, or a finer one if that is needed to show so many significant digits of the value.
  showing(value, digits) {
    const lead = value.magnitude, last = lead - digits + 1;
    if (value.isZero || last >= this.last || lead < this.last - NOISE_PLACES) return this;
    const scientific = lead < -3 || lead >= 7;
    return new Format({ last: scientific || lead >= 4 ? last : Math.min(last, 0), digits, scientific }, this.marks);
  }

  // The value, rounded, with its trailing zeros.
  fixed(value) {
    const last = this.#lastOf(value), units = value.inUnits(last);
    if (!this.#needsExponent(value)) return this.#decimal(units * 10n ** BigInt(Math.max(0, last)), Math.max(0, -last));
    if (!units) return "0";
    const places = new Rational(units).magnitude;
    const raised = [...String(last + places)].map((sign) => this.marks.raised["0123456789-".indexOf(sign)]);
    return `${this.#decimal(units, places)} ${this.marks.times_ten}${raised.join("")}`;
  }

  // The value after its sign: "= 1.2000" or "≈ 1.1429". One that went through floats is never exact.
  stated(value, exact = true) {
    const isExact = exact && value.over(Rational.power(this.#lastOf(value))).denominator === 1n;
    return `${isExact ? "=" : "≈"} ${this.fixed(value)}`;
  }

  #needsExponent(value) {
    return this.scientific || value.magnitude >= Math.max(9, this.last + this.digits + 3);
  }

  #lastOf(value) {
    if (value.isZero || !this.#needsExponent(value)) return this.last;
    return Math.max(this.last, value.magnitude - Math.max(this.digits, 4) + 1);
  }

  #decimal(units, places) {
    const { minus, point, group, grouped_from, sizes: [last, others] } = this.marks;
    const digits = String(units).replace("-", "").padStart(places + 1, "0");
    const whole = digits.slice(0, digits.length - places), part = digits.slice(whole.length);
    const gaps = new RegExp(`\\B(?=(\\d{${others}})*\\d{${last}}$)`, "g");
    const grouped = whole.length < grouped_from ? whole : whole.replace(gaps, group);
    return (units < 0n ? minus : "") + grouped + (part && point + part);
  }
}
