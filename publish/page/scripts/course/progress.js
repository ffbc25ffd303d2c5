// What the student has watched and answered, and where they are.
import { loadStored, onStoredElsewhere, saveStored } from "./storage.js";

// A clip is cut into so many slices, a bit for each, and is watched once so many have been played.
const SLICES = 30, SLICES_TO_WATCH = 24;
const RECORDED = ["ended", "played", "answers"];

// The bits of the slices whose middles the video has played. Questions, which may be cut short by
// an answer, and the gaps between beats, which Present leaves out, belong to no slice, unless that is all.
function playedSlices({ video: { played }, transcript }) {
  const told = transcript.beats.filter(({ asks }) => !asks), beats = told.length ? told : transcript.beats;
  const slice = beats.reduce((sum, { first, last }) => sum + last - first, 0) / SLICES;
  const ranges = Array.from({ length: played.length }, (_, index) => [played.start(index), played.end(index)]);
  let bits = 0, index = 0, before = 0;
  for (const { first, last } of beats) {
    for (; index < SLICES && (index + 0.5) * slice <= before + last - first; index++) {
      const middle = first + (index + 0.5) * slice - before;
      if (ranges.some(([from, to]) => from <= middle && middle <= to)) bits |= 1 << index;
    }
    before += last - first;
  }
  return bits;
}

const countOf = (bits) => bits.toString(2).replaceAll("0", "").length;

// The student's record. It dispatches "change"; "watched", with a clip's name as its detail; and
// "load", when a framing page has given it a record.
// `ended` lists the watched clips, `played` has the slices of those begun, `answers` any JSON by a
// question's id, and `place` a stop and the seconds into it.
export class Progress extends EventTarget {
  // From 0 to 100, or null. It follows from the answers, so it is reported but not stored.
  score = null;
  // An LMS keeps each student's own record, which must not mix with what this browser holds.
  #isLocal = new URLSearchParams(location.search).get("progress") !== "parent";

  constructor() {
    super();
    this.#take({});
    this.#load();
    onStoredElsewhere(RECORDED, () => {
      this.#load();
      this.#announce();
    });
  }

  // Takes the record of a framing page, and from then on leaves the browser's alone.
  replaceWith(record) {
    this.#isLocal = false;
    this.#take(record);
    this.dispatchEvent(new Event("load"));
    this.#announce();
  }

  // Counts what this player plays, in whatever mode. A watched clip has no answer left to hide.
  follow(player) {
    const { name } = player, reveal = () => this.ended.includes(name) && player.transcript.revealAll();
    reveal();
    this.addEventListener("load", reveal);
    player.video.addEventListener("timeupdate", () => {
      const bits = playedSlices(player);
      if (this.ended.includes(name) || !(bits & ~this.played[name])) return;
      this.#update(() => {
        this.played[name] |= bits;
        if (countOf(this.played[name]) < SLICES_TO_WATCH) return;
        delete this.played[name];
        this.ended = [...new Set([...this.ended, name])];
      });
      if (this.ended.includes(name)) this.dispatchEvent(new CustomEvent("watched", { detail: name }));
    });
  }

  // Records the answer to a question.
  setAnswer(id, answer) {
    this.#update(() => { this.answers[id] = answer; });
  }

  // Sets the score to report.
  setScore(score) {
    if (score === this.score) return;
    this.score = score;
    this.#announce();
  }

  // Records where the student is.
  setPlace(stop, seconds) {
    this.place = { stop, seconds };
    if (this.#isLocal) saveStored("place", this.place);
  }

  // Reads before it writes, so as to keep what another tab has added.
  #update(change) {
    this.#load();
    change();
    if (this.#isLocal) for (const name of RECORDED) saveStored(name, this[name]);
    this.#announce();
  }

  #load() {
    if (!this.#isLocal) return;
    for (const name of [...RECORDED, "place"]) this[name] = loadStored(name) ?? this[name];
  }

  #take({ ended = [], played = {}, answers = {} }) {
    Object.assign(this, { ended, played, answers, place: {} });
  }

  #announce() {
    this.dispatchEvent(new Event("change"));
  }
}
