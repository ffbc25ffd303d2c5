// The cost J in exact fractions, from the data's sums. A line is `{ w, b }`.
import { Rational } from "./rational.js";

const ZERO = Rational.of(0), TWO = Rational.of(2);

// Parses each value of an object, such as "3/4", as a Rational.
export const rationals = (texts) =>
  Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, Rational.of(text)]));

// J as a function of the line. `minimum` is the best line, or one of them if slopes tie.
export class Cost {
  constructor(sums) {
    const { count, x, y, xx, xy, yy } = this.sums = sums;
    this.meanX = x.over(count);
    this.meanY = y.over(count);
    this.sxx = xx.minus(x.times(this.meanX));
    this.syy = yy.minus(y.times(this.meanY));
    this.sxy = xy.minus(x.times(this.meanY));
    this.ties = this.sxx.isZero;
    this.minimum = this.throughMean(this.ties ? ZERO : this.sxy.over(this.sxx));
    this.least = this.at(this.minimum);
  }

  // The line of this slope through the point of means.
  throughMean(w) {
    return lineThrough(this.meanX, this.meanY, w);
  }

  // How far the line passes above the point of means.
  offsetAtMean({ w, b }) {
    return b.minus(this.throughMean(w).b);
  }

  // J for this line.
  at(line) {
    const { w } = line, offset = this.offsetAtMean(line), { count, divisor } = this.sums;
    const about = w.times(w.times(this.sxx).minus(TWO.times(this.sxy))).plus(this.syy);
    return about.plus(count.times(offset).times(offset)).over(divisor);
  }

  // The partial derivatives of J by w and by b.
  gradient({ w, b }) {
    const { count, divisor, x, y, xx, xy } = this.sums, factor = TWO.over(divisor);
    return {
      w: factor.times(w.times(xx).plus(b.times(x)).minus(xy)),
      b: factor.times(w.times(x).plus(b.times(count)).minus(y)),
    };
  }

  // R², or null where there is no one best line or y does not vary.
  get rSquared() {
    if (this.ties || this.syy.isZero) return null;
    return this.minimum.w.times(this.sxy).over(this.syy);
  }

  // The cost of the same data with one dot moved.
  withDotMoved([fromX, fromY], [toX, toY]) {
    const terms = (x, y) => ({ x, y, xx: x.times(x), xy: x.times(y), yy: y.times(y) });
    const sums = { ...this.sums }, from = terms(fromX, fromY), to = terms(toX, toY);
    for (const name in to) sums[name] = sums[name].minus(from[name]).plus(to[name]);
    return new Cost(sums);
  }
}

// The line's y at this x.
export const heightAt = ({ w, b }, x) => w.times(x).plus(b);

// The line of slope w through (x, y).
export const lineThrough = (x, y, w) => ({ w, b: y.minus(w.times(x)) });

// Converts a line over u = (x − origin) / unit to the same line over x.
export const originalLine = ({ w, b }, { origin, unit }) => lineThrough(origin, b, w.over(unit));
