// Starts a playground, the first time that it is shown.
import { drag } from "./drag.js";
import { Plot } from "./plot.js";
import { roll } from "./roll.js";
import { slide } from "./sliders.js";

const opened = new WeakSet();

export function openPlayground(playground) {
  if (opened.has(playground)) return;
  opened.add(playground);
  const values = playground.querySelector("script");
  ({ slide, roll, drag })[values.dataset.kind]({
    setups: JSON.parse(values.text),
    form: playground.querySelector("form"),
    plot: new Plot(playground.querySelector(".plot svg")),
    box: playground.querySelector(".bowl"),
  });
}
