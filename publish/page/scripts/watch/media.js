// Playing and seeking on any host, and saying so when the video does not come.
const PATIENCE = 8000;
const SECOND_LOOK = 400, NUDGE = 0.001;

export class Media {
  #wanted = null;
  #stall = 0;
  #look = 0;

  constructor(video, trouble) {
    Object.assign(this, { video, trouble, address: video.src });
    const on = (names, act) => names.forEach((name) => video.addEventListener(name, act));
    on(["error"], () => this.#fail());
    on(["waiting", "playing", "canplay", "pause", "error"], () => clearTimeout(this.#stall));
    on(["waiting"], () => { this.#stall = setTimeout(() => { trouble.hidden = false; }, PATIENCE); });
    on(["playing", "canplay"], () => { trouble.hidden = true; });
    on(["loadedmetadata"], () => this.#arrive());
    trouble.querySelector("button").addEventListener("click", () => this.#retry());
  }

  // Where the video is, or will be once it has loaded.
  get time() {
    return this.#wanted ?? this.video.currentTime;
  }

  play() {
    if (this.video.error) this.#retry(); else this.video.play().catch(() => {});
  }

  seek(time) {
    this.#wanted = time;
    if (this.video.readyState) this.#arrive(); else this.video.preload = "auto";
    this.video.dispatchEvent(new Event("timeupdate"));
  }

  #arrive() {
    if (this.#wanted === null) return;
    const { seekable, duration } = this.video, time = Math.min(this.#wanted, duration);
    const reach = seekable.length ? seekable.end(seekable.length - 1) : 0;
    if (time > reach && this.video.src.startsWith("http")) {
      this.download ??= this.#loadWhole().catch(() => this.#fail());
    } else {
      this.#wanted = null;
      this.video.currentTime = time;
      this.#lookAgain(time);
    }
  }

  // On a busy machine Chromium may miss the frame sought, and keep the one before while paused.
  #lookAgain(time) {
    const { video } = this;
    clearTimeout(this.#look);
    this.#look = setTimeout(() => {
      if (video.seeking) return this.#lookAgain(time);
      const rests = video.paused && Math.abs(video.currentTime - time) < NUDGE;
      if (rests && time > NUDGE) video.currentTime = time - NUDGE;
    }, SECOND_LOOK);
  }

  // A host without Range requests lets nothing be sought. A copy in memory can be.
  async #loadWhole() {
    const response = await fetch(this.address);
    if (!response.ok) throw new Error(response.statusText);
    const copy = URL.createObjectURL(await response.blob()), playing = !this.video.paused;
    Object.assign(this.video, { preload: "auto", src: copy });
    if (playing) this.play();
  }

  #fail() {
    this.video.pause();
    this.trouble.hidden = false;
  }

  #retry() {
    this.#wanted = this.time;
    this.download = null;
    this.trouble.hidden = true;
    this.video.load();
    this.video.play().catch(() => {});
  }
}
