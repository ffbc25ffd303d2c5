// Exact fractions, so that "=" is written only where it is true.
const size = (integer) => (integer < 0n ? -integer : integer);

export class Rational {
  constructor(top, bottom = 1n) {
    let [common, rest] = [size(top), size(bottom)];
    while (rest) [common, rest] = [rest, common % rest];
    if (bottom < 0n) common = -common;
    this.top = top / common;
    this.bottom = bottom / common;
  }

  // From "3/4" as Python writes it, or from a float, exactly.
  static of(value) {
    if (typeof value === "string") return new Rational(...value.split("/").map(BigInt));
    let doublings = 0n;
    for (; value % 1; doublings += 16n) value *= 65536;
    return new Rational(BigInt(value), 1n << doublings);
  }

  static power(exponent) {
    const power = 10n ** BigInt(Math.abs(exponent));
    return exponent < 0 ? new Rational(1n, power) : new Rational(power);
  }

  plus({ top, bottom }) { return new Rational(this.top * bottom + top * this.bottom, this.bottom * bottom); }
  minus({ top, bottom }) { return this.plus({ top: -top, bottom }); }
  times({ top, bottom }) { return new Rational(this.top * top, this.bottom * bottom); }
  over({ top, bottom }) { return new Rational(this.top * bottom, this.bottom * top); }
  equals({ top, bottom }) { return this.top === top && this.bottom === bottom; }
  get isZero() { return this.top === 0n; }

  // The exponent of the leading digit; 0 for 0.
  get magnitude() {
    if (this.isZero) return 0;
    const guess = String(size(this.top)).length - String(this.bottom).length;
    const power = Rational.power(guess);
    return guess - (size(this.top) * power.bottom < power.top * this.bottom);
  }

  // How many times 10 to this power it is, with halves rounded away from zero.
  inUnits(exponent) {
    const power = Rational.power(exponent);
    const top = this.top * power.bottom, bottom = this.bottom * power.top;
    return (2n * top + (top < 0n ? -bottom : bottom)) / (2n * bottom);
  }

  get float() {
    const exponent = this.magnitude - 20;
    return Number(`${this.inUnits(exponent)}e${exponent}`);
  }
}
