// The cost surface over a floor that runs from 0 to 1 both ways, with the usual rim at height 1.
import { heightAt } from "../maths/cost.js";
import { Rational } from "../maths/rational.js";
import { Axis } from "./plot.js";

const SECTORS = 48, RINGS = 12;

// The geometry of the cost surface: its points, contours and facets.
export class Surface {
  // It is drawn up to `rise` above its bottom.
  constructor(cost, floor, rise) {
    this.w = new Axis(floor.w);
    this.b = new Axis(floor.b);
    this.anchor = Rational.of(floor.anchor);
    const { count, divisor } = cost.sums, rim = Rational.of(floor.rim);
    const heightRadius = Math.sqrt(rise.times(divisor).over(count).float);
    const slopeRadius = cost.ties ? this.w.span.float / 2 : heightRadius / Math.sqrt(cost.sxx.over(count).float);
    const middle = this.w.low.plus(this.w.span.over(Rational.of(2)));
    this.isTrough = cost.ties;
    this.centre = this.placeOf(cost.ties ? cost.throughMean(middle) : cost.minimum);
    this.along = [slopeRadius / this.w.span.float, -slopeRadius * cost.meanX.minus(this.anchor).float / this.b.span.float];
    this.across = heightRadius / this.b.span.float;
    this.base = cost.least.over(rim).float;
    this.rise = rise.over(rim).float;
    this.levels = floor.levels.filter(([height]) => height > this.base && height <= this.base + this.rise + 1e-9);
  }

  // Where a line lies on the floor.
  placeOf(line) {
    return [this.w.share(line.w), this.b.share(heightAt(line, this.anchor))];
  }

  // The point of the surface so far `along` the valley and `across` it. Both are 1 at the rim.
  point(along, across) {
    const [x, y] = this.centre, climb = across ** 2 + (this.isTrough ? 0 : along ** 2);
    return [x + along * this.along[0], y + along * this.along[1] + across * this.across, this.base + this.rise * climb];
  }

  // The point of the surface above a place on the floor.
  above([x, y]) {
    const along = (x - this.centre[0]) / this.along[0];
    return this.point(along, (y - this.centre[1] - along * this.along[1]) / this.across);
  }

  // The curves at this share of the way from the bottom to the rim, measured along the floor.
  contours(radius) {
    if (this.isTrough) return [-radius, radius].map((side) => [this.point(-1, side), this.point(1, side)]);
    return [Array.from({ length: SECTORS + 1 }, (_, sector) => this.#polar(radius, sector))];
  }

  // The radius, as `contours` takes it, at which the surface has this height.
  radiusAt(height) {
    return Math.sqrt((height - this.base) / this.rise);
  }

  // Quadrilaterals, anticlockwise from above, each with its share of the way up.
  get facets() {
    const corner = this.isTrough
      ? (ring, sector) => this.point(1 - 2 * sector / (SECTORS / 2), 2 * ring / RINGS - 1)
      : (ring, sector) => this.#polar(ring / RINGS, sector);
    const facets = [];
    for (let ring = 0; ring < RINGS; ring++) {
      for (let sector = 0; sector < (this.isTrough ? SECTORS / 2 : SECTORS); sector++) {
        const corners = [[0, 0], [1, 0], [1, 1], [0, 1]].map(([out, on]) => corner(ring + out, sector + on));
        facets.push({ corners, up: ((corners[0][2] + corners[2][2]) / 2 - this.base) / this.rise });
      }
    }
    return facets;
  }

  #polar(radius, sector) {
    const angle = 2 * Math.PI * sector / SECTORS;
    return this.point(radius * Math.cos(angle), radius * Math.sin(angle));
  }
}
