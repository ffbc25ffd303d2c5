// The playground in which the student drops the marble, sets the rate, and steps or runs.
import { Cost, lineThrough, originalLine, rationals } from "../maths/cost.js";
import { Descent } from "../maths/descent.js";
import { Rational } from "../maths/rational.js";
import { Bowl } from "./bowl.js";
import { Panel, Slider } from "./panel.js";
import { Surface } from "./surface.js";

// A run begins at so many steps a second, and doubles its pace in so many seconds.
const FIRST_PACE = 2.5, DOUBLING = 0.8;
const MOST_STEPS_A_FRAME = 100_000, LONGEST_TRAIL = 600;
// A marble this many rims high has left the picture.
const OUT_OF_VIEW = 2.5;
// In lengths of an axis. A wild rate can throw the marble farther than a float can say.
const MAX_COORDINATE = 1000;

// Connects the sliders and buttons of a descent to its marble, line and read-outs.
export function setUpDescent({ form, plot, box, setups: [setup] }) {
  const controls = form.elements, panel = new Panel(form, setup), units = rationals(setup.units);
  const cost = new Cost(rationals(setup.sums)), rise = Rational.of(setup.floor.rim).minus(cost.least);
  const [w, height, rate] = ["first_w", "first_height", "rate"].map((name) => {
    const slider = new Slider(controls[name], setup.notches[name]);
    slider.moveNear(Rational.of(setup.start[name]).float);
    return slider;
  });
  const surface = new Surface(cost, setup.floor, rise), ceiling = OUT_OF_VIEW * rise.float;
  const bowl = new Bowl(box, surface, ([across, up]) => {
    w.moveNear(surface.w.at(across));
    height.moveNear(surface.b.at(up));
    restart();
  });
  const isAnimated = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  // `goal` and `shown` are the marble's place and the line's ends: at this step, and on the way.
  let descent, goal, shown, run = null, request = 0, before = 0;

  const isOutOfView = () => descent.diverges && descent.excess > ceiling;
  const isOver = () => isOutOfView() || descent.convergedAt !== null;

  function state() {
    if (descent.diverges) return "diverges";
    if (descent.convergedAt !== null) return descent.convergedAt ? "converged" : "bottom";
    return descent.steps && rate.value.equals(Rational.of(setup.limit)) ? "endless" : "ready";
  }

  // Shows the current step. Read-outs show real steps only, never the way between two.
  function showStep() {
    const { line } = descent, original = originalLine(line, units);
    panel.show({ wu: line.w, bu: line.b, ...original, cost: cost.at(line) }, descent.isExact);
    panel.count("step", descent.steps);
    panel.count("converged", descent.convergedAt ?? 0);
    panel.report(state());
    goal = [...surface.placeOf(line), ...plot.endsOf(original)].map((share) => Math.max(-MAX_COORDINATE, Math.min(MAX_COORDINATE, share)));
  }

  function advance(steps) {
    if (bowl.trail.length < LONGEST_TRAIL) bowl.trail.push(goal.slice(0, 2));
    do descent.step(); while (--steps > 0 && !isOver());
    showStep();
  }

  function setRun(next) {
    run = next;
    controls.run.textContent = controls.run.dataset[run ? "pause" : "run"];
  }

  function frame(now) {
    const seconds = Math.min(0.1, Math.max(0, now - before) / 1000);
    before = now;
    if (run) {
      run.pace = Math.min(run.pace * 2 ** (seconds / DOUBLING), 60 * MOST_STEPS_A_FRAME);
      run.due += run.pace * seconds;
      if (run.due >= 1) advance(Math.min(Math.floor(run.due), MOST_STEPS_A_FRAME));
      run.due %= 1;
      if (isOver() || !box.clientWidth) setRun(null);
    }
    const far = goal.some((value, index) => Math.abs(value - shown[index]) > 1e-3);
    const share = isAnimated && far ? 1 - Math.exp(-seconds * Math.max(14, 2 * (run?.pace ?? 0))) : 1;
    shown = shown.map((value, index) => value + (goal[index] - value) * share);
    bowl.marble = shown.slice(0, 2);
    bowl.paint();
    plot.drawLine(shown.slice(2));
    request = run || far ? requestAnimationFrame(frame) : 0;
  }

  function animate() {
    if (request) return;
    before = performance.now();
    request = requestAnimationFrame(frame);
  }

  function restart() {
    setRun(null);
    descent = new Descent(cost, lineThrough(surface.anchor, height.value, w.value), rate.value, setup);
    panel.show({ first_w: w.value, first_height: height.value });
    panel.write("rate", setup.rate_labels[controls.rate.value]);
    bowl.trail = [];
    showStep();
    shown = goal;
    animate();
  }

  form.addEventListener("input", restart);
  controls.again.addEventListener("click", restart);
  controls.one_step.addEventListener("click", () => {
    if (isOutOfView()) return restart();
    setRun(null);
    advance(1);
    animate();
  });
  controls.run.addEventListener("click", () => {
    if (isOver()) restart();
    setRun(run || isOver() ? null : { pace: FIRST_PACE, due: 1 });
    animate();
  });
  plot.setData(setup, setup.dots.map((dot) => dot.map(Rational.of)));
  restart();
}
