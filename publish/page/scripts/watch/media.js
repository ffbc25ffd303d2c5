// Playing and seeking on any host, and saying so when the video does not come.
const PATIENCE = 8000;
// No frame lies at the very end, so a seek to there may leave the old picture on screen.
const WITHIN_THE_LAST_FRAME = 0.01;

export class Media {
  #wanted = null;
  #stall = 0;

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
    const { seekable, duration } = this.video;
    const time = Math.min(this.#wanted, duration - WITHIN_THE_LAST_FRAME);
    const reach = seekable.length ? seekable.end(seekable.length - 1) : 0;
    if (time > reach && this.video.src.startsWith("http")) {
      this.download ??= this.#loadWhole().catch(() => this.#fail());
    } else {
      this.#wanted = null;
      this.video.currentTime = time;
    }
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
