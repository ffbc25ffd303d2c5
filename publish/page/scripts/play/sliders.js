// Playgrounds in which the student sets the line.
import { Cost, heightAt, lineThrough, rationals } from "../maths/cost.js";
import { Rational } from "../maths/rational.js";
import { Panel, Slider } from "./panel.js";

// Connects the sliders for slope and height to the line and its cost.
export function setUpLineSliders({ form, plot, setups }) {
  let panel, cost, anchor, sliders;

  function show() {
    const w = sliders.w.value, height = sliders.height?.value;
    const line = height ? lineThrough(anchor, height, w) : cost.throughMean(w);
    panel.show({ ...line, height, cost: cost.at(line) });
    plot.drawLine(plot.endsOf(line));
  }

  function jump(line) {
    sliders.w.moveNear(line.w.float);
    sliders.height?.moveNear(heightAt(line, anchor).float);
    show();
  }

  function choose(index) {
    const setup = setups[index];
    anchor = Rational.of(setup.anchor);
    panel = new Panel(form, setup);
    cost = new Cost(rationals(setup.sums));
    sliders = Object.fromEntries(Object.entries(setup.notches).map(([name, notches]) =>
      [name, new Slider(form.elements[name], notches)]));
    plot.setData(setup, setup.dots.map((dot) => dot.map(Rational.of)));
    jump(rationals(setup.start));
  }

  form.addEventListener("input", ({ target }) => (target.name === "setup" ? choose(Number(target.value)) : show()));
  form.elements.best?.addEventListener("click", () => jump(cost.minimum));
  choose(0);
}
