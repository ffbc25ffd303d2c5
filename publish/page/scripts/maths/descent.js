// Gradient descent. The first steps are exact, to match hand work; then fractions grow too long.
import { Rational } from "./rational.js";

export class Descent {
  steps = 0;
  convergedAt = null;

  // It has converged once `tolerance` of the way down is left, as in core/maths/descending/convergence.py.
  constructor(cost, start, rate, { tolerance, exact_steps: exactSteps }) {
    Object.assign(this, { cost, rate, tolerance, exactSteps, exactLine: start });
    const { count, divisor } = cost.sums;
    this.weight = count.over(divisor).float;
    this.stride = 2 * this.weight * rate.float;
    this.variance = cost.spread.over(count).float;
    this.meanX = cost.meanX.float;
    this.#measure(start);
    this.firstExcess = this.excess;
    if (cost.at(start).equals(cost.least)) this.convergedAt = 0;
  }

  get isExact() {
    return this.steps <= this.exactSteps;
  }

  get line() {
    if (this.isExact) return this.exactLine;
    const { w, b } = this.cost.throughMiddle(this.cost.bottom.w.plus(Rational.of(this.tilt)));
    return { w, b: b.plus(Rational.of(this.lift)) };
  }

  // J less the least J.
  get excess() {
    return this.weight * (this.variance * this.tilt ** 2 + this.lift ** 2);
  }

  // At a rate that converges, every step lowers J.
  get diverges() {
    return this.excess > this.firstExcess * (1 + 1e-6);
  }

  step() {
    this.steps += 1;
    if (this.isExact) {
      const { w, b } = this.exactLine, gradient = this.cost.gradient(this.exactLine);
      this.exactLine = { w: w.minus(this.rate.times(gradient.w)), b: b.minus(this.rate.times(gradient.b)) };
      this.#measure(this.exactLine);
    } else {
      const byW = this.variance * this.tilt + this.meanX * this.lift;
      this.tilt -= this.stride * byW;
      this.lift -= this.stride * (this.meanX * byW + this.lift);
    }
    if (this.excess <= this.firstExcess * this.tolerance) this.convergedAt ??= this.steps;
  }

  // Measured from the bottom, and about the middle point, floats lose no digits.
  #measure(line) {
    this.tilt = line.w.minus(this.cost.bottom.w).float;
    this.lift = this.cost.liftOf(line).float;
  }
}
