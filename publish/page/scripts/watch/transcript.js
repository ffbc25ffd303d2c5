// The beats of a clip: which one is on, and a click to go to another.
export class Transcript {
  constructor(list, frame, choose) {
    this.lines = [...list.querySelectorAll("button")];
    // Times are those of the middle of a frame, which rounding cannot tip into a neighbour.
    this.beats = this.lines.map((line) => ({
      first: Number(line.dataset.start) + frame / 2,
      last: Number(line.dataset.end) - frame / 2,
      start: Number(line.dataset.start),
      caption: line.querySelector("span").textContent,
    }));
    this.lines.forEach((line, index) => line.addEventListener("click", () => choose(this.beats[index])));
  }

  indexAt(time) {
    return Math.max(0, this.beats.findLastIndex((beat) => beat.start <= time));
  }

  mark(index) {
    this.lines.forEach((line, each) => line.setAttribute("aria-current", each === index));
  }
}
