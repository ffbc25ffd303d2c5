// Playing and seeking on any host, and saying so when the video does not come.
const STALL_TIMEOUT_MS = 8000;
const RESEEK_DELAY_MS = 400, RESEEK_SECONDS = 0.001;

// Plays and seeks a video element. Shows `alert`, with its retry button, on an error or a stall.
export class Media {
  #pendingTime = null;
  #stallTimer = 0;
  #reseekTimer = 0;

  constructor(video, alert) {
    Object.assign(this, { video, alert, address: video.src });
    const on = (names, act) => names.forEach((name) => video.addEventListener(name, act));
    on(["error"], () => this.#fail());
    on(["waiting", "playing", "canplay", "pause", "error"], () => clearTimeout(this.#stallTimer));
    on(["waiting"], () => { this.#stallTimer = setTimeout(() => { alert.hidden = false; }, STALL_TIMEOUT_MS); });
    on(["playing", "canplay"], () => { alert.hidden = true; });
    on(["loadedmetadata"], () => this.#applySeek());
    alert.querySelector("button").addEventListener("click", () => this.#retry());
  }

  // Where the video is, or will be once it has loaded.
  get time() {
    return this.#pendingTime ?? this.video.currentTime;
  }

  // Plays, loading the video again if it had failed.
  play() {
    if (this.video.error) this.#retry(); else this.video.play().catch(() => {});
  }

  // Goes to this time in seconds, now or once the video has loaded.
  seek(time) {
    this.#pendingTime = time;
    if (this.video.readyState) this.#applySeek(); else this.video.preload = "auto";
    this.video.dispatchEvent(new Event("timeupdate"));
  }

  #applySeek() {
    if (this.#pendingTime === null) return;
    const { seekable, duration } = this.video, time = Math.min(this.#pendingTime, duration);
    const reach = seekable.length ? seekable.end(seekable.length - 1) : 0;
    if (time > reach && this.video.src.startsWith("http")) {
      this.download ??= this.#loadWhole().catch(() => this.#fail());
    } else {
      this.#pendingTime = null;
      this.video.currentTime = time;
      this.#reseek(time);
    }
  }

  // Seeks again shortly. On a busy machine Chromium may keep the frame before while paused.
  #reseek(time) {
    const { video } = this;
    clearTimeout(this.#reseekTimer);
    this.#reseekTimer = setTimeout(() => {
      if (video.seeking) return this.#reseek(time);
      const rests = video.paused && Math.abs(video.currentTime - time) < RESEEK_SECONDS;
      if (rests && time > RESEEK_SECONDS) video.currentTime = time - RESEEK_SECONDS;
    }, RESEEK_DELAY_MS);
  }

  // Downloads the video into memory, since a host without Range requests allows no seeking.
  async #loadWhole() {
    const response = await fetch(this.address);
    if (!response.ok) throw new Error(response.statusText);
    const copy = URL.createObjectURL(await response.blob()), playing = !this.video.paused;
    Object.assign(this.video, { preload: "auto", src: copy });
    if (playing) this.play();
  }

  #fail() {
    this.video.pause();
    this.alert.hidden = false;
  }

  #retry() {
    this.#pendingTime = this.time;
    this.download = null;
    this.alert.hidden = true;
    this.video.load();
    this.video.play().catch(() => {});
  }
}
