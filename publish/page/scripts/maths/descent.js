// Gradient descent. The first steps are exact, to match hand work; then fractions grow too long.
import { Rational } from "./rational.js";

// Whether descent from this start heads straight for the bottom, along an axis of the bowl.
// From any other start, a rate above the limit makes J grow in the end, however low it falls first.
function staysOnOneAxis(cost, start) {
  const gradient = cost.gradient(start), { w, b } = cost.minimum;
  return gradient.w.times(start.b.minus(b)).equals(gradient.b.times(start.w.minus(w)));
}

// One run of gradient descent, taken a step at a time.
export class Descent {
  steps = 0;
  convergedAt = null;

  // It has converged once `tolerance` of the way down is left and it stays there, as in core/maths/descending/convergence.py.
  constructor(cost, start, rate, { tolerance, limit, exact_steps: exactSteps }) {
    Object.assign(this, { cost, rate, tolerance, exactSteps, exactLine: start });
    const { count, divisor } = cost.sums;
    this.weight = count.over(divisor).float;
    this.stepSize = 2 * this.weight * rate.float;
    this.variance = cost.sxx.over(count).float;
    this.meanX = cost.meanX.float;
    this.#setOffsets(start);
    this.firstExcess = this.lastExcess = this.excess;
    this.settles = Rational.of(limit).minus(rate).numerator >= 0n || staysOnOneAxis(cost, start);
    if (cost.at(start).equals(cost.least)) this.convergedAt = 0;
  }

  // Whether every step so far was taken in exact fractions.
  get isExact() {
    return this.steps <= this.exactSteps;
  }

  // The line that the run has reached.
  get line() {
    if (this.isExact) return this.exactLine;
    const { w, b } = this.cost.throughMean(this.cost.minimum.w.plus(Rational.of(this.slopeOffset)));
    return { w, b: b.plus(Rational.of(this.heightOffset)) };
  }

  // J less the least J.
  get excess() {
    return this.weight * (this.variance * this.slopeOffset ** 2 + this.heightOffset ** 2);
  }

  // Whether the last step raised J. At a rate that converges, every step lowers it.
  get diverges() {
    return this.excess > this.lastExcess * (1 + 1e-9);
  }

  // Takes one step, and notes if the run has now converged.
  step() {
    this.steps += 1;
    this.lastExcess = this.excess;
    if (this.isExact) {
      const { w, b } = this.exactLine, gradient = this.cost.gradient(this.exactLine);
      this.exactLine = { w: w.minus(this.rate.times(gradient.w)), b: b.minus(this.rate.times(gradient.b)) };
      this.#setOffsets(this.exactLine);
    } else {
      const byW = this.variance * this.slopeOffset + this.meanX * this.heightOffset;
      this.slopeOffset -= this.stepSize * byW;
      this.heightOffset -= this.stepSize * (this.meanX * byW + this.heightOffset);
    }
    if (this.settles && this.excess <= this.firstExcess * this.tolerance) this.convergedAt ??= this.steps;
  }

  // Records the line's slope and height at the mean, less the best line's, so that floats lose no digits.
  #setOffsets(line) {
    this.slopeOffset = line.w.minus(this.cost.minimum.w).float;
    this.heightOffset = this.cost.offsetAtMean(line).float;
  }
}
