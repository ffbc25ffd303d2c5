// The playground in which the student moves a dot, and the best line and the bowl answer.
import { Cost, rationals } from "../maths/cost.js";
import { Rational } from "../maths/rational.js";
import { Bowl } from "./bowl.js";
import { Panel, Slider } from "./panel.js";
import { Surface } from "./surface.js";

// How near a press must be to a dot, in pixels: a fingertip.
const HIT_RADIUS = 28;

// Connects the plot and sliders that move a dot to the best line, read-outs and surface.
export function setUpDotDragging({ form, plot, box, setups: [setup] }) {
  const controls = form.elements, panel = new Panel(form, setup);
  const given = new Cost(rationals(setup.sums)), rise = Rational.of(setup.floor.rim).minus(given.least);
  const bowl = new Bowl(box, new Surface(given, setup.floor, rise));
  let cost, dots, sliders, held = false;

  function show() {
    const index = controls.dot.valueAsNumber, [x, y] = dots[index];
    const line = cost.minimum, best = cost.ties ? { w: null, b: null } : line;
    panel.count("dot", index + 1);
    panel.show({ x, y, ...best, cost: cost.least, r_squared: cost.rSquared });
    panel.report(cost.ties ? "ties" : cost.syy.isZero ? "level" : "");
    plot.moveDot(index, dots[index]);
    plot.drawLine(plot.endsOf(line));
    bowl.invalidate(new Surface(cost, setup.floor, rise));
  }

  // Selects a dot. Its first place is a slider value, so that it can move along one axis, and return.
  function choose(index) {
    controls.dot.value = index;
    sliders = ["x", "y"].map((name, axis) => {
      const notches = [...new Set([...setup.notches[name], setup.dots[index][axis]])];
      notches.sort((one, other) => Rational.of(one).minus(Rational.of(other)).float);
      const slider = new Slider(controls[name], notches);
      slider.moveNear(dots[index][axis].float);
      return slider;
    });
    show();
  }

  function move() {
    const index = controls.dot.valueAsNumber, place = sliders.map(({ value }) => value);
    cost = cost.withDotMoved(dots[index], place);
    dots[index] = place;
    show();
  }

  function restore() {
    cost = given;
    dots = setup.dots.map((dot) => dot.map(Rational.of));
    plot.setData(setup, dots);
    choose(controls.dot.valueAsNumber);
  }

  plot.svg.addEventListener("pointerdown", (event) => {
    const { index, gap } = plot.nearestDot(event);
    held = gap <= HIT_RADIUS;
    if (!held) return;
    plot.svg.setPointerCapture(event.pointerId);
    choose(index);
  });
  plot.svg.addEventListener("pointermove", (event) => {
    if (!held) return;
    plot.sharesAt(event).forEach((share, axis) => sliders[axis].moveNear([plot.x, plot.y][axis].at(share)));
    move();
  });
  plot.svg.addEventListener("lostpointercapture", () => { held = false; });
  // A finger on a dot drags it; anywhere else it scrolls the page.
  plot.svg.addEventListener("touchstart", (event) => held && event.preventDefault(), { passive: false });
  form.addEventListener("input", ({ target }) => (target.name === "dot" ? choose(target.valueAsNumber) : move()));
  controls.again.addEventListener("click", restore);
  Object.assign(controls.dot, { max: setup.dots.length - 1, value: setup.dots.length - 1 });
  restore();
}
