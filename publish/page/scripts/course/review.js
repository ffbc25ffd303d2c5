// Marks the review questions, remembers the answers, and works out the score.
import { Rational } from "../maths/rational.js";
import { readTyped } from "../maths/typed.js";

// One question's form. Its templates hold a reply for each answer that it knows.
class ReviewQuestion {
  #remembered;

  constructor(form, progress) {
    Object.assign(this, { form, progress, name: form.dataset.name, field: form.elements.answer });
    form.addEventListener("input", () => this.#show(null));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#check(this.field.value);
    });
  }

  // Whether the remembered answer is right. It is marked afresh, as the data may have changed.
  get isRight() {
    return this.#replyTo(this.progress.answers[this.name] ?? "").dataset.verdict === "right";
  }

  // Shows the remembered answer, if that is new, as it is when it comes from an LMS or another tab.
  restore() {
    const answer = this.progress.answers[this.name];
    if (answer === this.#remembered) return;
    this.#remembered = answer;
    this.form.reset();
    if (answer) this.field.value = answer;
    this.#show(this.field.value ? this.#replyTo(answer) : null);
  }

  #check(answer) {
    const reply = this.#replyTo(answer);
    this.#show(reply);
    // Trying the other answers afterwards costs nothing.
    if (reply.dataset.verdict === "unread" || this.isRight) return;
    this.#remembered = answer;
    this.progress.setAnswer(this.name, answer);
  }

  #replyTo(answer) {
    const { tolerance, marks } = this.form.dataset;
    const given = tolerance ? readTyped(String(answer), JSON.parse(marks)) : answer;
    if (!given) return this.form.querySelector("template[data-verdict=unread]");
    const matches = (known) => (tolerance ? isWithin(given, Rational.of(known), Rational.of(tolerance)) : given === known);
    return [...this.form.querySelectorAll("template[data-answer]")].find(({ dataset }) => matches(dataset.answer))
      ?? this.form.querySelector("template[data-otherwise]");
  }

  #show(reply) {
    this.form.dataset.verdict = reply?.dataset.verdict ?? "";
    this.form.querySelector(".reply").replaceChildren(reply?.content.cloneNode(true) ?? "");
    if (reply?.dataset.verdict === "wrong") this.form.classList.add("missed");
  }
}

function isWithin(given, value, tolerance) {
  const gap = given.minus(value);
  return tolerance.minus(gap).numerator >= 0n && tolerance.plus(gap).numerator >= 0n;
}

// Shows how many of a review's questions are right, under its heading and beside its link.
function showTally(review, questions, link) {
  const right = questions.filter(({ isRight }) => isRight).length;
  const tallies = [...review.querySelector(".tally").children];
  tallies.forEach((tally, count) => { tally.hidden = count !== right; });
  const badge = link.querySelector(".tally") ?? link.appendChild(document.createElement("span"));
  Object.assign(badge, {
    className: "tally", role: "img", ariaLabel: tallies[right].textContent, hidden: !right,
    textContent: right < questions.length ? `${right}/${questions.length}` : "✓",
  });
}

// The percentage of the questions that are right, or 100 for watching a lesson that has none.
// It is null until the student has answered one, or watched every clip.
function scoreOf(questions, { answers, ended }, clips) {
  const watchedAll = clips.length > 0 && clips.every((clip) => ended.includes(clip));
  if (!watchedAll && !questions.some(({ name }) => name in answers)) return null;
  const right = questions.filter(({ isRight }) => isRight).length;
  return questions.length ? Math.round(100 * right / questions.length) : 100;
}

// Makes the page's reviews answerable, and keeps them and the score in step with the progress.
export function setUpReviews(progress, stops, clips) {
  const reviews = stops.all.filter((stop) => stop.matches(".review")).map((review) => (
    [review, [...review.querySelectorAll("form.question")].map((form) => new ReviewQuestion(form, progress))]
  ));
  const all = reviews.flatMap(([, questions]) => questions);

  function update() {
    for (const question of all) question.restore();
    for (const [review, questions] of reviews) showTally(review, questions, stops.linkTo(review.id));
    progress.setScore(scoreOf(all, progress, clips));
  }

  progress.addEventListener("change", update);
  update();
}
