// The questions at which a clip stops. A guess is never marked: the clip goes on to show the answer.

// Offers each question's choices while its beat is on, and calls `goOn(beat)` after a pick or a pass.
export class Guesses {
  #picked = new Map();
  #answered = null;

  constructor(box, beats, goOn) {
    Object.assign(this, { box, beats, reminder: box.querySelector("[name=guess]") });
    this.panels = [...box.querySelectorAll(".guess")];
    for (const panel of this.panels) {
      const beat = beats[panel.dataset.beat];
      panel.addEventListener("click", (event) => {
        event.stopPropagation();
        const button = event.target.closest("button");
        if (!button) return;
        this.#picked.set(beat, button.value);
        this.dismiss(beat);
        goOn(beat);
      });
    }
  }

  // Withdraws this beat's choices for the last frames of it, which are still to play.
  dismiss(beat) {
    this.#answered = beat;
  }

  // Offers the choices again, when the student goes back to them.
  reopen() {
    this.#answered = null;
  }

  // Shows the choices of the beat with this index, or else the guess that came just before it.
  show(index) {
    const beat = this.beats[index], asks = beat.asks && beat !== this.#answered;
    for (const panel of this.panels) {
      const hides = !asks || Number(panel.dataset.beat) !== index;
      if (hides && panel.contains(document.activeElement)) this.box.focus({ preventScroll: true });
      panel.hidden = hides;
    }
    this.box.classList.toggle("asking", asks);
    const picked = asks ? "" : this.#picked.get(beat) ?? this.#picked.get(this.beats[index - 1]);
    this.reminder.value = this.reminder.title = picked ?? "";
  }

  // Takes the keyboard to the open question, unless the student is busy elsewhere.
  focus() {
    if (!document.hasFocus() || !this.box.closest(".clip").contains(document.activeElement)) return;
    const panel = this.panels.find(({ hidden }) => !hidden);
    if (!panel?.contains(document.activeElement)) panel?.focus();
  }
}
