// Chooses and starts a playground's script.
import { setUpDotDragging } from "./drag.js";
import { Plot } from "./plot.js";
import { setUpDescent } from "./roll.js";
import { setUpLineSliders } from "./sliders.js";

const opened = new WeakSet();

// Starts the playground in this element, unless it has been started.
export function openPlayground(playground) {
  if (opened.has(playground)) return;
  opened.add(playground);
  const values = playground.querySelector("script");
  ({ slide: setUpLineSliders, roll: setUpDescent, drag: setUpDotDragging })[values.dataset.kind]({
    setups: JSON.parse(values.text),
    form: playground.querySelector("form"),
    plot: new Plot(playground.querySelector(".plot svg")),
    box: playground.querySelector(".bowl"),
  });
}
