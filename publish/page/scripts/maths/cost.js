// J, exactly, from the sums that core/maths/cost.py hands over. A line is `{ w, b }`.
import { Rational } from "./rational.js";

const ZERO = Rational.of(0), TWO = Rational.of(2);

export const rationals = (texts) =>
  Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, Rational.of(text)]));

export class Cost {
  constructor(sums) {
    const { count, x, y, xx, xy, yy } = this.sums = sums;
    this.meanX = x.over(count);
    this.meanY = y.over(count);
    this.spread = xx.minus(x.times(this.meanX));
    this.spreadY = yy.minus(y.times(this.meanY));
    this.coSpread = xy.minus(x.times(this.meanY));
    this.ties = this.spread.isZero;
    this.bottom = this.throughMiddle(this.ties ? ZERO : this.coSpread.over(this.spread));
    this.least = this.at(this.bottom);
  }

  throughMiddle(w) {
    return lineThrough(this.meanX, this.meanY, w);
  }

  // How far the line passes above the middle point.
  liftOf({ w, b }) {
    return b.minus(this.throughMiddle(w).b);
  }

  at(line) {
    const { w } = line, lift = this.liftOf(line), { count, divisor } = this.sums;
    const about = w.times(w.times(this.spread).minus(TWO.times(this.coSpread))).plus(this.spreadY);
    return about.plus(count.times(lift).times(lift)).over(divisor);
  }

  gradient({ w, b }) {
    const { count, divisor, x, y, xx, xy } = this.sums, factor = TWO.over(divisor);
    return {
      w: factor.times(w.times(xx).plus(b.times(x)).minus(xy)),
      b: factor.times(w.times(x).plus(b.times(count)).minus(y)),
    };
  }

  // Null where there is no one best line, or y does not vary.
  get rSquared() {
    if (this.ties || this.spreadY.isZero) return null;
    return this.bottom.w.times(this.coSpread).over(this.spreadY);
  }

  withDotMoved([fromX, fromY], [toX, toY]) {
    const terms = (x, y) => ({ x, y, xx: x.times(x), xy: x.times(y), yy: y.times(y) });
    const sums = { ...this.sums }, from = terms(fromX, fromY), to = terms(toX, toY);
    for (const name in to) sums[name] = sums[name].minus(from[name]).plus(to[name]);
    return new Cost(sums);
  }
}

export const heightAt = ({ w, b }, x) => w.times(x).plus(b);

export const lineThrough = (x, y, w) => ({ w, b: y.minus(w.times(x)) });

// u = (x − origin) / unit, as in core/maths/units.py.
export const originalLine = ({ w, b }, { origin, unit }) => lineThrough(origin, b, w.over(unit));
