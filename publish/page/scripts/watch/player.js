// A clip, with its controls under the picture and its caption shown once.
import { loadStored, saveStored } from "../course/storage.js";
import { isFullscreen, setFullscreen } from "./fullscreen.js";
import { Guesses } from "./guesses.js";
import { Media } from "./media.js";
import { Transcript } from "./transcript.js";

const minutes = (time) => `${Math.floor(time / 60)}:${String(Math.floor(time % 60)).padStart(2, "0")}`;

// Connects one clip's video to its controls, caption, questions and transcript.
export class Player {
  // The beat on whose last frame the video is to stop, and the one at which it has.
  #until = null;
  #held = null;
  #request = 0;

  constructor(clip) {
    this.name = clip.id;
    this.box = clip.querySelector(".player");
    this.video = clip.querySelector("video");
    this.controls = clip.querySelector(".controls").elements;
    this.frame = 1 / Number(this.box.dataset.rate);
    this.media = new Media(this.video, clip.querySelector(".trouble"));
    this.transcript = new Transcript(clip.querySelector("details"), this.frame, (beat) => {
      this.seek(beat.first);
      this.play();
    });
    this.guesses = new Guesses(this.box, this.transcript.beats, (beat) => this.#goOnFrom(beat));
    // The browser's own controls and captions are for when scripts are off.
    this.video.controls = false;
    for (const track of this.video.textTracks) track.mode = "disabled";
    this.#listen();
    this.#listenToControls();
  }

  // Whether Present mode has this player.
  get isPresenting() {
    return this.box.classList.contains("presenting");
  }

  // Fetches the poster, which waits until the clip is shown.
  loadPoster() {
    this.video.poster = this.video.dataset.poster;
  }

  // Plays or pauses.
  toggle() {
    if (this.media.paused) this.play(); else this.media.pause();
  }

  // Scrolls the player into view, and plays as far as the next question. At one, it passes.
  play() {
    this.#scrollIntoView();
    this.#aimAtNextQuestion();
    this.media.play();
  }

  // Goes to this time in seconds. A question that lies ahead of it will be asked, even again.
  seek(time) {
    this.#held = null;
    this.guesses.reopen();
    this.#until = this.#questionAfter(time);
    this.media.seek(time);
  }

  // Plays this beat alone, and holds on its last frame.
  playBeat(beat) {
    this.seek(beat.first);
    this.#until = beat;
    this.media.play();
  }

  // Stops on this beat's last frame.
  holdAt(beat) {
    this.media.pause();
    this.seek(beat.last);
    this.#held = beat;
  }

  // Sets the speed, to one of the menu's values.
  setSpeed(value) {
    this.controls.speed.value = value;
    this.video.defaultPlaybackRate = this.video.playbackRate = Number(value);
  }

  #questionAfter(time) {
    return this.transcript.beats.find((beat) => beat.asks && beat !== this.#held && beat.last > time);
  }

  #aimAtNextQuestion() {
    if (this.video.ended) this.#held = null;
    if (this.#held) this.guesses.dismiss(this.#held); else this.guesses.reopen();
    this.#until = this.#questionAfter(this.video.ended ? 0 : this.media.time);
  }

  #goOnFrom(question) {
    if (this.isPresenting) return this.box.dispatchEvent(new Event("guess"));
    if (this.#held !== question) this.holdAt(question);
    this.play();
  }

  // Stops a little early, so that the next beat's first frame never flashes up.
  #stopIfDue() {
    const beat = this.#until, early = this.frame + 0.05 * this.video.playbackRate;
    if (!beat || this.video.paused || this.media.time < beat.last - early) return;
    // A question's picture is still by now, and on some hosts a seek costs a download.
    if (this.isPresenting || this.media.time > beat.last) this.holdAt(beat);
    this.media.pause();
    this.#held = beat;
    this.#show();
    if (!this.isPresenting) this.guesses.focus();
  }

  #watchFrames() {
    cancelAnimationFrame(this.#request);
    this.#stopIfDue();
    if (this.#until && !this.video.paused) this.#request = requestAnimationFrame(() => this.#watchFrames());
  }

  // Brings in the transcript and the controls too, as far as the picture leaves room for them.
  #scrollIntoView() {
    for (const part of [this.box.parentElement, this.box.querySelector(".screen")]) part.scrollIntoView({ block: "nearest" });
  }

  #listen() {
    const { video, box } = this;
    box.querySelector(".screen").addEventListener("click", () => this.toggle());
    box.addEventListener("keydown", (event) => {
      if (event.key !== " " || event.target.matches("button, select") || this.isPresenting) return;
      event.preventDefault();
      if (!event.repeat) this.toggle();
    });
    // A headset's or a keyboard's own play key goes straight to the video.
    video.addEventListener("play", () => this.isPresenting || this.#aimAtNextQuestion());
    // Frames are not drawn in a hidden window, but the video plays on.
    for (const name of ["playing", "timeupdate"]) video.addEventListener(name, () => this.#watchFrames());
    for (const name of ["play", "pause", "emptied", "timeupdate"]) video.addEventListener(name, () => this.#show());
    this.transcript.details.querySelector("summary").addEventListener("click", () => {
      requestAnimationFrame(() => this.transcript.details.open && this.#scrollIntoView());
    });
    matchMedia("(orientation: landscape)").addEventListener("change", () => {
      if (!this.media.paused || document.hasFocus()) this.#scrollIntoView();
    });
  }

  #listenToControls() {
    const { video, controls, box } = this;
    controls.play.addEventListener("click", () => this.toggle());
    controls.seek.addEventListener("input", () => this.seek(controls.seek.valueAsNumber));
    controls.mute?.addEventListener("click", () => {
      video.muted = !video.muted;
      controls.mute.setAttribute("aria-pressed", video.muted);
    });
    controls.captions.addEventListener("click", () => {
      controls.captions.setAttribute("aria-pressed", !box.classList.toggle("captionless"));
    });
    controls.fullscreen.addEventListener("click", () => setFullscreen(!isFullscreen()));
    document.addEventListener("fullscreentoggle", () => controls.fullscreen.setAttribute("aria-pressed", isFullscreen()));
  }

  #show() {
    const { play, seek, time } = this.controls, now = this.media.time;
    const index = this.transcript.indexAt(now);
    this.box.classList.toggle("playing", !this.media.paused);
    play.title = this.media.paused ? play.dataset.play : play.dataset.pause;
    play.setAttribute("aria-label", play.title);
    seek.value = now;
    seek.setAttribute("aria-valuetext", minutes(now));
    time.value = minutes(now);
    this.transcript.mark(index);
    this.guesses.show(index);
    this.box.querySelector(".caption").textContent = this.transcript.beats[index].caption;
  }
}

// Pauses all other players when one starts, including those in the site's other frames.
export function playOneAtATime(players) {
  const channel = new BroadcastChannel("costbowl");
  const pauseAllBut = (kept) => players.forEach((each) => each === kept || each.media.pause());
  channel.onmessage = () => pauseAllBut(null);
  for (const player of players) {
    player.video.addEventListener("play", () => {
      pauseAllBut(player);
      channel.postMessage("playing");
    });
  }
}

// Gives all the players one speed, which is remembered.
export function shareSpeed(players) {
  const stored = loadStored("speed");
  for (const player of players) {
    const menu = player.controls.speed;
    if ([...menu.options].some(({ value }) => value === stored)) player.setSpeed(stored);
    menu.addEventListener("input", () => {
      for (const each of players) each.setSpeed(menu.value);
      saveStored("speed", menu.value);
    });
  }
}
