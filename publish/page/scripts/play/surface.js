// The cost surface over a floor that runs from 0 to 1 both ways, with the usual rim at height 1.
import { heightAt } from "../maths/cost.js";
import { Rational } from "../maths/rational.js";
import { Axis } from "./plot.js";

const SECTORS = 48, RINGS = 12;
// A bowl that reaches so many floors from the floor's middle is cut off at the floor's edges.
const FARTHEST_REACH = 1.5;

// The geometry of the cost surface: its points, contours and facets.
export class Surface {
  // It is drawn up to `rise` above its lowest point in view.
  constructor(cost, floor, rise) {
    this.w = new Axis(floor.w);
    this.b = new Axis(floor.b);
    this.anchor = Rational.of(floor.anchor);
    const { count, divisor } = cost.sums, rim = Rational.of(floor.rim);
    const heightRadius = Math.sqrt(rise.times(divisor).over(count).float);
    const slopeRadius = cost.ties ? this.w.span.float / 2 : heightRadius / Math.sqrt(cost.sxx.over(count).float);
    const slopeAt = (share) => this.w.low.plus(this.w.span.times(Rational.of(share)));
    const best = cost.ties ? 0.5 : this.w.share(cost.minimum.w), inView = Math.min(1, Math.max(0, best));
    this.along = [slopeRadius / this.w.span.float, -slopeRadius * cost.meanX.minus(this.anchor).float / this.b.span.float];
    this.across = heightRadius / this.b.span.float;
    this.isTrough = cost.ties;
    this.isCut = cost.ties || Math.abs(best - 0.5) + this.along[0] > FARTHEST_REACH;
    this.showsMinimum = !cost.ties && (!this.isCut || best === inView);
    const lowest = this.showsMinimum ? cost.minimum : cost.throughMean(slopeAt(inView));
    this.centre = this.placeOf(lowest);
    // How far along the valley the centre lies from the minimum.
    this.offset = this.showsMinimum ? 0 : (inView - best) / this.along[0];
    this.base = cost.at(lowest).over(rim).float;
    this.rise = rise.over(rim).float;
    this.levels = floor.levels.filter(([height]) => height > this.base && height <= this.base + this.rise + 1e-9);
  }

  // Where a line lies on the floor.
  placeOf(line) {
    return [this.w.share(line.w), this.b.share(heightAt(line, this.anchor))];
  }

  // The point of the surface so far `along` the valley and `across` it. Both are 1 at the rim.
  point(along, across) {
    const [x, y] = this.centre, climb = across ** 2 + this.#climbAlong(along);
    return [x + along * this.along[0], y + along * this.along[1] + across * this.across, this.base + this.rise * climb];
  }

  // The point of the surface above a place on the floor.
  above([x, y]) {
    const along = (x - this.centre[0]) / this.along[0];
    return this.point(along, (y - this.centre[1] - along * this.along[1]) / this.across);
  }

  // The curves at this share of the way from the bottom to the rim, measured along the floor.
  contours(radius) {
    if (this.isCut) {
      return [-1, 1].map((side) => Array.from({ length: SECTORS + 1 }, (_, step) => this.#onCut(radius, step / SECTORS, side)));
    }
    return [Array.from({ length: SECTORS + 1 }, (_, sector) => this.#polar(radius, sector))];
  }

  // The radius, as `contours` takes it, at which the surface has this height.
  radiusAt(height) {
    return Math.sqrt((height - this.base) / this.rise);
  }

  // Quadrilaterals, anticlockwise from above, each with its share of the way up.
  get facets() {
    const corner = this.isCut
      ? (ring, sector) => this.#onCut(1, 1 - sector / (SECTORS / 2), 2 * ring / RINGS - 1)
      : (ring, sector) => this.#polar(ring / RINGS, sector);
    const facets = [];
    for (let ring = 0; ring < RINGS; ring++) {
      for (let sector = 0; sector < (this.isCut ? SECTORS / 2 : SECTORS); sector++) {
        const corners = [[0, 0], [1, 0], [1, 1], [0, 1]].map(([out, on]) => corner(ring + out, sector + on));
        facets.push({ corners, up: ((corners[0][2] + corners[2][2]) / 2 - this.base) / this.rise });
      }
    }
    return facets;
  }

  #climbAlong(along) {
    return this.isTrough ? 0 : along * (along + 2 * this.offset);
  }

  // A point within this contour and over the floor: a share of the way along, and from −1 to 1 across.
  #onCut(radius, share, side) {
    const reach = this.isTrough ? Infinity : Math.hypot(this.offset, radius), [x] = this.centre;
    const from = Math.max(-x / this.along[0], -this.offset - reach), to = Math.min((1 - x) / this.along[0], reach - this.offset);
    const along = from + (to - from) * (1 - Math.cos(Math.PI * share)) / 2;
    return this.point(along, side * Math.sqrt(Math.max(0, radius ** 2 - this.#climbAlong(along))));
  }

  #polar(radius, sector) {
    const angle = 2 * Math.PI * sector / SECTORS;
    return this.point(radius * Math.cos(angle), radius * Math.sin(angle));
  }
}
