// Reads a number as a student types it.
import { Rational } from "./rational.js";

const DECIMAL = /^([+-]?) ?(\d*)(?:[.,](\d*))?(?:(?:e| ?[×x*·] ?10\^)([+-]?\d{1,3}))?$/i;

// A decimal, with the language's marks. A point or comma that cannot be grouping digits is taken
// as decimal, since a keyboard may have only the other one.
function readDecimal(text, { group, sizes: [last, others] }) {
  const gap = `[ ${group}]`;
  const grouped = new RegExp(`^[+-]?[1-9]\\d{0,${others - 1}}(${gap}\\d{${others}})*${gap}\\d{${last}}(?!\\d|${gap}\\d)`);
  const plain = text.trim().replace(grouped, (whole) => whole.replace(new RegExp(gap, "g"), ""));
  const [, sign, whole, part = "", exponent = 0] = plain.match(DECIMAL) ?? [];
  if (!whole && !part) return null;
  return new Rational(BigInt(sign + whole + part)).times(Rational.power(exponent - part.length));
}

// The Rational that the text stands for, or null: "−1,234.5", "3/2", "80%", "2e-5" or "2 × 10⁻⁵".
export function readTyped(typed, marks) {
  // NFKC makes plain digits of full-width and raised ones, and plain spaces of narrow ones.
  const text = typed.replace(/[⁻⁰¹²³⁴-⁹]+/, "^$&").normalize("NFKC").trim()
    .replace(/[−–]/g, "-").replaceAll("。", ".").replace(/^[=≈]/, "");
  const terms = text.replace(/%$/, "/100").split("/").map((term) => readDecimal(term, marks));
  const [top, bottom = new Rational(1n)] = terms;
  return terms.length > 2 || terms.includes(null) || bottom.isZero ? null : top.over(bottom);
}
