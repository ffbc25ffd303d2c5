// The picture of the bowl: scenery that is painted when the view changes, and a marble over it.
import { Camera } from "./camera.js";
import { paintScenery, trace } from "./scenery.js";

const ROLES = "panel grid axis muted line best slope intercept cost low middle high contour".split(" ");
const SIGHT_STEPS = 600;

function themeColours() {
  const style = getComputedStyle(document.documentElement);
  const colours = Object.fromEntries(ROLES.map((role) => [role, style.getPropertyValue(`--${role}`).trim()]));
  const stops = [colours.low, colours.middle, colours.high].map((code) =>
    [1, 3, 5].map((at) => parseInt(code.slice(at, at + 2), 16)));
  colours.atHeight = (share) => {
    const from = share < 0.5 ? 0 : 1, part = 2 * share - from;
    return `rgb(${stops[from].map((low, index) => Math.round(low + (stops[from + 1][index] - low) * part))})`;
  };
  return colours;
}

export class Bowl {
  trail = [];
  marble = null;
  #colours = themeColours();
  #stale = true;
  #request = 0;

  // `dropped` hears of a click on the surface, as a place on the floor.
  constructor(box, surface, dropped = () => {}) {
    [this.behind, this.before] = box.querySelectorAll("canvas");
    this.surface = surface;
    this.camera = new Camera(surface);
    this.camera.steerFrom(this.before, () => this.reshape(), (pixel) => {
      const place = this.#placeAt(pixel);
      if (place) dropped(place);
    });
    new ResizeObserver(() => this.reshape()).observe(box);
  }

  reshape(surface = this.surface) {
    this.surface = surface;
    this.#stale = true;
    this.#request ||= requestAnimationFrame(() => this.paint());
  }

  paint() {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    const { clientWidth: width, clientHeight: height } = this.before;
    if (!width) return;
    if (this.#stale) paintScenery(this.#cleared(this.behind), this.camera, this.surface, this.#colours, width, height);
    this.#stale = false;
    const pen = this.#cleared(this.before);
    if (!this.surface.isTrough) this.#paintStar(pen);
    if (this.marble) this.#paintMarble(pen);
  }

  #cleared(canvas) {
    const density = Math.min(2, devicePixelRatio), pen = canvas.getContext("2d");
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) => Math.round(size * density));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.setTransform(density, 0, 0, density, 0, 0);
    pen.clearRect(0, 0, width, height);
    return pen;
  }

  #paintStar(pen) {
    const [x, y] = this.camera.project(this.surface.point(0, 0));
    Object.assign(pen, { strokeStyle: this.#colours.muted, lineWidth: 1 });
    trace(pen, [[x, y], this.camera.project([...this.surface.centre, 0])]);
    pen.stroke();
    trace(pen, Array.from({ length: 10 }, (_, tip) => {
      const radius = tip % 2 ? 4.5 : 11, angle = tip * Math.PI / 5;
      return [x + radius * Math.sin(angle), y - radius * Math.cos(angle)];
    }));
    pen.fillStyle = this.#colours.best;
    pen.fill();
  }

  #paintMarble(pen) {
    const { line, panel } = this.#colours, pixelOf = (place) => this.camera.project(this.surface.above(place));
    const ball = pixelOf(this.marble), shadow = this.camera.project([...this.marble, 0]);
    const disc = ([x, y], wide, tall) => {
      pen.beginPath();
      pen.ellipse(x, y, wide, tall, 0, 0, 2 * Math.PI);
      pen.fill();
    };
    Object.assign(pen, { strokeStyle: line, fillStyle: line, lineWidth: 1, lineJoin: "round", globalAlpha: 0.6 });
    trace(pen, [ball, shadow]);
    pen.stroke();
    disc(shadow, 5, 2.5);
    Object.assign(pen, { lineWidth: 2, globalAlpha: 1 });
    const steps = this.trail.map(pixelOf);
    trace(pen, [...steps, ball]);
    pen.stroke();
    for (const step of steps.slice(0, 12)) disc(step, 3, 3);
    disc(ball, 8, 8);
    pen.strokeStyle = panel;
    pen.stroke();
  }

  // The lowest point of the line of sight that is inside the bowl lies on the wall that is seen.
  #placeAt(pixel) {
    const { base, rise } = this.surface;
    for (let step = 0; step <= SIGHT_STEPS; step++) {
      const height = base + rise * step / SIGHT_STEPS, place = this.camera.unproject(pixel, height);
      if (this.surface.above(place)[2] <= height && place.every((share) => share >= 0 && share <= 1)) return place;
    }
    return null;
  }
}
