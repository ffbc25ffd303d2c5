// The dots, a line and its residuals. It is drawn in real pixels, so its type never shrinks.
import { heightAt } from "../maths/cost.js";
import { Rational } from "../maths/rational.js";

const CHARACTER_WIDTH = 8, MARGIN = 12, TICK_ROW = 24;

// An axis's range and ticks. A share is a position along it, from 0 to 1.
export class Axis {
  constructor({ low, high, ticks, name }) {
    Object.assign(this, { low: Rational.of(low), high: Rational.of(high), ticks, name });
    this.span = this.high.minus(this.low);
    this.longest = Math.max(...ticks.map(([, label]) => label.length));
  }

  // The share at which an exact value lies.
  share(value) {
    return value.minus(this.low).over(this.span).float;
  }

  // The value at this share, as a float.
  at(share) {
    return this.low.float + share * this.span.float;
  }

  // As many ticks as have this much room each, in a length of so many pixels.
  ticksFor(length, room) {
    const gap = this.ticks.length > 1 ? (this.ticks[1][0] - this.ticks[0][0]) * length : room;
    const stride = Math.ceil(room / gap);
    return this.ticks.filter((_, index) => index % stride === 0);
  }
}

// A scatter plot in SVG, laid out again whenever its size changes.
export class Plot {
  constructor(svg) {
    this.svg = svg;
    new ResizeObserver(() => this.#layOut()).observe(svg);
  }

  // Replaces the axes and the dots.
  setData({ x, y }, dots) {
    this.x = new Axis(x);
    this.y = new Axis(y);
    this.dots = dots.map((dot) => this.#sharesOf(dot));
    this.#layOut();
  }

  // Moves one dot, and rings it.
  moveDot(index, dot) {
    this.dots[index] = this.#sharesOf(dot);
    this.chosen = index;
    this.#drawDots();
  }

  // The line's heights at the two ends of the x axis, as shares of the y axis.
  endsOf(line) {
    return [this.x.low, this.x.high].map((x) => this.y.share(heightAt(line, x)));
  }

  // Draws the line with these ends, as from `endsOf`, and its residuals.
  drawLine(ends = this.ends) {
    this.ends = ends;
    if (!ends || !this.width) return;
    const up = (across) => this.height * (1 - ends[0] - (ends[1] - ends[0]) * across);
    const gaps = this.dots.map(([x, y]) => `M${x * this.width} ${(1 - y) * this.height}V${up(x)}`);
    this.svg.querySelector(".gaps").setAttribute("d", gaps.join(""));
    this.svg.querySelector(".line").setAttribute("d", `M0 ${up(0)}L${this.width} ${up(1)}`);
  }

  // Where a pointer is, as shares of the two axes.
  sharesAt({ clientX, clientY }) {
    const { left, top } = this.svg.getBoundingClientRect();
    return [(clientX - left - this.left) / this.width, 1 - (clientY - top - MARGIN) / this.height];
  }

  // The dot nearest to a pointer, and how many pixels off it is.
  nearestDot(pointer) {
    const [x, y] = this.sharesAt(pointer);
    const gaps = this.dots.map((dot) => Math.hypot((dot[0] - x) * this.width, (dot[1] - y) * this.height));
    const gap = Math.min(...gaps);
    return { index: gaps.indexOf(gap), gap };
  }

  #sharesOf([x, y]) {
    return [this.x.share(x), this.y.share(y)];
  }

  #layOut() {
    const box = this.svg.getBoundingClientRect();
    if (!this.x || !box.width) return;
    const overhang = Math.max(MARGIN, CHARACTER_WIDTH * this.x.longest / 2);
    const left = this.left = Math.max(overhang, MARGIN + CHARACTER_WIDTH * this.y.longest);
    const width = this.width = Math.max(1, box.width - left - overhang);
    const height = this.height = Math.max(1, box.height - MARGIN - TICK_ROW);
    const across = this.x.ticksFor(width, CHARACTER_WIDTH * (this.x.longest + 1.5)).map(([at, label]) =>
      `<path class="grid" d="M${at * width} 0V${height}"/>
       <text x="${at * width}" y="${height + 19}" text-anchor="middle">${label}</text>`);
    const up = this.y.ticksFor(height, 20).map(([at, label]) =>
      `<path class="grid" d="M0 ${(1 - at) * height}H${width}"/>
       <text x="-8" y="${(1 - at) * height + 5}" text-anchor="end">${label}</text>`);
    const cropped = (name) => `<svg width="${width}" height="${height}"><path class="${name}"/></svg>`;
    this.svg.innerHTML = `<g transform="translate(${left} ${MARGIN})">${[...across, ...up].join("")}
      ${cropped("gaps")}<g class="dots"></g>${cropped("line")}</g>`;
    this.#drawDots();
    this.drawLine();
  }

  #drawDots() {
    if (!this.width) return;
    const radius = Math.max(3, Math.min(5.5, 26 / Math.sqrt(this.dots.length)));
    const circle = ([x, y], more) => `<circle cx="${x * this.width}" cy="${(1 - y) * this.height}" ${more}/>`;
    const ring = this.chosen === undefined ? "" : circle(this.dots[this.chosen], 'r="12" class="chosen"');
    this.svg.querySelector(".dots").innerHTML = this.dots.map((dot) => circle(dot, `r="${radius}"`)).join("") + ring;
  }
}
