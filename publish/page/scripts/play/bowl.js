// The picture of the bowl: a background that is painted when the view changes, and a marble over it.
import { Camera } from "./camera.js";
import { paintBackground, tracePath } from "./background.js";

const ROLES = "panel grid axis muted line best slope intercept cost low middle high contour".split(" ");
const RAY_STEPS = 600;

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

// Draws the cost surface, its minimum, and the marble with its trail, on two canvases.
export class Bowl {
  trail = [];
  marble = null;
  #colours = themeColours();
  #stale = true;
  #request = 0;

  // `onClick` is given the place on the floor under a click on the surface.
  constructor(box, surface, onClick = () => {}) {
    [this.background, this.foreground] = box.querySelectorAll("canvas");
    this.surface = surface;
    this.camera = new Camera(surface);
    this.camera.attachControls(this.foreground, () => this.invalidate(), (pixel) => {
      const place = this.#placeAt(pixel);
      if (place) onClick(place);
    });
    new ResizeObserver(() => this.invalidate()).observe(box);
  }

  // Schedules a full repaint, of a new surface if one is given.
  invalidate(surface = this.surface) {
    this.surface = surface;
    this.#stale = true;
    this.#request ||= requestAnimationFrame(() => this.paint());
  }

  // Paints the marble now, and the background if it is out of date.
  paint() {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    const { clientWidth: width, clientHeight: height } = this.foreground;
    if (!width) return;
    if (this.#stale) paintBackground(this.#cleared(this.background), this.camera, this.surface, this.#colours, width, height);
    this.#stale = false;
    const context = this.#cleared(this.foreground);
    if (this.surface.showsMinimum) this.#paintStar(context);
    if (this.marble) this.#paintMarble(context);
  }

  #cleared(canvas) {
    const density = Math.min(2, devicePixelRatio), context = canvas.getContext("2d");
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) => Math.round(size * density));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.setTransform(density, 0, 0, density, 0, 0);
    context.clearRect(0, 0, width, height);
    return context;
  }

  #paintStar(context) {
    const [x, y] = this.camera.project(this.surface.point(0, 0));
    Object.assign(context, { strokeStyle: this.#colours.muted, lineWidth: 1 });
    tracePath(context, [[x, y], this.camera.project([...this.surface.centre, 0])]);
    context.stroke();
    tracePath(context, Array.from({ length: 10 }, (_, tip) => {
      const radius = tip % 2 ? 4.5 : 11, angle = tip * Math.PI / 5;
      return [x + radius * Math.sin(angle), y - radius * Math.cos(angle)];
    }));
    context.fillStyle = this.#colours.best;
    context.fill();
  }

  #paintMarble(context) {
    const { line, panel } = this.#colours, pixelOf = (place) => this.camera.project(this.surface.above(place));
    const ball = pixelOf(this.marble), shadow = this.camera.project([...this.marble, 0]);
    const disc = ([x, y], wide, tall) => {
      context.beginPath();
      context.ellipse(x, y, wide, tall, 0, 0, 2 * Math.PI);
      context.fill();
    };
    Object.assign(context, { strokeStyle: line, fillStyle: line, lineWidth: 1, lineJoin: "round", globalAlpha: 0.6 });
    tracePath(context, [ball, shadow]);
    context.stroke();
    disc(shadow, 5, 2.5);
    Object.assign(context, { lineWidth: 2, globalAlpha: 1 });
    const steps = this.trail.map(pixelOf);
    tracePath(context, [...steps, ball]);
    context.stroke();
    for (const step of steps.slice(0, 12)) disc(step, 3, 3);
    disc(ball, 8, 8);
    context.strokeStyle = panel;
    context.stroke();
  }

  // The place on the floor under the surface at this pixel, or null.
  // The lowest point of the line of sight that is inside the bowl lies on the wall that is seen.
  #placeAt(pixel) {
    const { base, rise } = this.surface;
    for (let step = 0; step <= RAY_STEPS; step++) {
      const height = base + rise * step / RAY_STEPS, place = this.camera.unproject(pixel, height);
      if (this.surface.above(place)[2] <= height && place.every((share) => share >= 0 && share <= 1)) return place;
    }
    return null;
  }
}
