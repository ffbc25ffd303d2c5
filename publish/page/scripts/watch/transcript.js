// A clip's transcript.

// Lists the beats with their times, and calls `choose(beat)` when one is clicked.
// What follows a question is held back until the clip has passed it, or the student asks for it.
export class Transcript {
  #marked = -1;
  #reached = -1;

  constructor(details, frame, choose) {
    this.details = details;
    this.scroller = details.querySelector(".lines");
    this.lines = [...details.querySelectorAll(".transcript button")];
    // Times are those of the middle of a frame, which rounding cannot tip into a neighbour.
    this.beats = this.lines.map((line) => ({
      first: Number(line.dataset.start) + frame / 2,
      last: Number(line.dataset.end) - frame / 2,
      start: Number(line.dataset.start),
      asks: "asks" in line.dataset,
      caption: line.querySelector("span").textContent,
    }));
    this.lines.forEach((line, index) => line.addEventListener("click", () => choose(this.beats[index])));
    details.addEventListener("toggle", () => this.#scrollToMark());
    details.querySelector(".rest").addEventListener("click", () => {
      const next = this.lines.find((line) => line.parentElement.hidden);
      this.revealAll();
      (next ?? this.lines.at(-1)).focus();
    });
    this.#revealFrom(0);
  }

  // The index of the beat that plays at this time.
  indexAt(time) {
    return Math.max(0, this.beats.findLastIndex((beat) => beat.start <= time));
  }

  // Highlights this beat's line, and keeps it in view.
  mark(index) {
    if (index === this.#marked) return;
    this.#marked = index;
    this.lines.forEach((line, each) => line.setAttribute("aria-current", each === index));
    this.#revealFrom(index);
    this.#scrollToMark();
  }

  // Shows every line, and the description of the pictures.
  revealAll() {
    this.#revealFrom(this.beats.length);
  }

  // Shows the lines as far as the first question from this beat on.
  #revealFrom(index) {
    if (index <= this.#reached) return;
    this.#reached = index;
    const question = this.beats.findIndex(({ asks }, each) => asks && each >= index), holdsBack = question >= 0;
    this.lines.forEach((line, each) => { line.parentElement.hidden = holdsBack && each > question; });
    this.details.querySelector(".rest").hidden = !holdsBack;
    this.details.querySelector(".note").hidden = holdsBack;
  }

  // Scrolls the list alone, so that the picture stays where it is.
  #scrollToMark() {
    const line = this.lines[this.#marked], { scroller } = this;
    if (line) scroller.scrollTop = line.offsetTop - (scroller.clientHeight - line.offsetHeight) / 2;
  }
}
