// A clip's transcript.

// Lists the beats with their times, and calls `choose(beat)` when one is clicked.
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

  // The index of the beat that plays at this time.
  indexAt(time) {
    return Math.max(0, this.beats.findLastIndex((beat) => beat.start <= time));
  }

  // Highlights this beat's line.
  mark(index) {
    this.lines.forEach((line, each) => line.setAttribute("aria-current", each === index));
  }
}
