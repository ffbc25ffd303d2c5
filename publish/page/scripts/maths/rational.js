// Exact fractions, so that "=" is written only where it is true.
const abs = (integer) => (integer < 0n ? -integer : integer);

// A fraction of two BigInts, in lowest terms.
export class Rational {
  constructor(numerator, denominator = 1n) {
    let [common, rest] = [abs(numerator), abs(denominator)];
    while (rest) [common, rest] = [rest, common % rest];
    if (denominator < 0n) common = -common;
    this.numerator = numerator / common;
    this.denominator = denominator / common;
  }

  // Converts "3/4", as Python writes it, or a float, exactly.
  static of(value) {
    if (typeof value === "string") return new Rational(...value.split("/").map(BigInt));
    let doublings = 0n;
    for (; value % 1; doublings += 16n) value *= 65536;
    return new Rational(BigInt(value), 1n << doublings);
  }

  // 10 to this power.
  static power(exponent) {
    const power = 10n ** BigInt(Math.abs(exponent));
    return exponent < 0 ? new Rational(1n, power) : new Rational(power);
  }

  plus({ numerator, denominator }) {
    return new Rational(this.numerator * denominator + numerator * this.denominator, this.denominator * denominator);
  }

  minus({ numerator, denominator }) { return this.plus({ numerator: -numerator, denominator }); }
  times({ numerator, denominator }) { return new Rational(this.numerator * numerator, this.denominator * denominator); }
  over({ numerator, denominator }) { return new Rational(this.numerator * denominator, this.denominator * numerator); }
  equals({ numerator, denominator }) { return this.numerator === numerator && this.denominator === denominator; }
  get isZero() { return this.numerator === 0n; }

  // The exponent of the leading digit; 0 for 0.
  get magnitude() {
    if (this.isZero) return 0;
    const guess = String(abs(this.numerator)).length - String(this.denominator).length;
    const power = Rational.power(guess);
    return guess - (abs(this.numerator) * power.denominator < power.numerator * this.denominator);
  }

  // How many times 10 to this power it is, with halves rounded away from zero.
  inUnits(exponent) {
    const power = Rational.power(exponent);
    const numerator = this.numerator * power.denominator, denominator = this.denominator * power.numerator;
    return (2n * numerator + (numerator < 0n ? -denominator : denominator)) / (2n * denominator);
  }

  // The value as a floating-point number.
  get float() {
    const exponent = this.magnitude - 20;
    return Number(`${this.inUnits(exponent)}e${exponent}`);
  }
}
