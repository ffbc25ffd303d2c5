// Playing and seeking on any host, and saying so when the video does not come.
const STALL_TIMEOUT_MS = 8000;
const RESEEK_DELAY_MS = 400, RESEEK_SECONDS = 0.001;

// Plays and seeks a video element. Shows `alert`, with its retry button, on an error or a stall.
export class Media {
  #pendingTime = null;
  #download = null;
  #playsOnceLoaded = false;
  #stallTimer = 0;
  #reseekTimer = 0;

  constructor(video, alert) {
    Object.assign(this, { video, alert, address: video.src });
    const on = (names, act) => names.forEach((name) => video.addEventListener(name, act));
    on(["error"], () => this.#fail());
    on(["waiting", "playing", "canplay", "pause", "error"], () => clearTimeout(this.#stallTimer));
    on(["waiting"], () => this.#expectData());
    on(["playing", "canplay"], () => { alert.hidden = true; });
    on(["loadedmetadata"], () => this.#applySeek());
    alert.querySelector("button").addEventListener("click", () => this.#retry());
  }

  // Where the video is, or will be once it has loaded.
  get time() {
    return this.#pendingTime ?? this.video.currentTime;
  }

  // Whether the video is neither playing nor waiting for a download in order to.
  get paused() {
    return this.video.paused && !this.#playsOnceLoaded;
  }

  // Plays, loading the video again if it had failed.
  play() {
    if (this.#download) this.#setPlaysOnceLoaded(true);
    else if (this.video.error || !this.video.src) this.#retry();
    else this.video.play().catch(() => {});
  }

  // Pauses, also if the video was only waiting to play.
  pause() {
    this.video.pause();
    if (this.#playsOnceLoaded) this.#setPlaysOnceLoaded(false);
  }

  // Goes to this time in seconds, now or once the video has loaded.
  seek(time) {
    this.#pendingTime = time;
    if (this.video.readyState) this.#applySeek(); else this.video.preload = "auto";
    this.video.dispatchEvent(new Event("timeupdate"));
  }

  #setPlaysOnceLoaded(plays) {
    this.#playsOnceLoaded = plays;
    this.video.dispatchEvent(new Event("timeupdate"));
  }

  #expectData() {
    this.#stallTimer = setTimeout(() => { this.alert.hidden = false; }, STALL_TIMEOUT_MS);
  }

  #applySeek() {
    if (this.#pendingTime === null) return;
    const { seekable, duration } = this.video, time = Math.min(this.#pendingTime, duration);
    const reach = seekable.length ? seekable.end(seekable.length - 1) : 0;
    if (time > reach && this.video.src.startsWith("http")) {
      this.#loadWhole();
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
    const { video } = this, download = this.#download = new AbortController();
    this.#playsOnceLoaded = !video.paused;
    // Until the video lets go of the file, the cache or the host makes a second request wait.
    video.removeAttribute("src");
    video.load();
    this.#expectData();
    try {
      const response = await fetch(this.address, { cache: "no-store", signal: download.signal });
      if (!response.ok) throw new Error(response.statusText);
      Object.assign(video, { preload: "auto", src: URL.createObjectURL(await response.blob()) });
    } catch {
      if (download.signal.aborted) return;
      this.#fail();
    }
    this.#download = null;
    if (this.#playsOnceLoaded) this.play();
    this.#playsOnceLoaded = false;
  }

  #fail() {
    this.pause();
    this.alert.hidden = false;
  }

  #retry() {
    this.#pendingTime = this.time;
    this.#download?.abort();
    this.#download = null;
    this.#playsOnceLoaded = false;
    this.alert.hidden = true;
    this.video.src = this.address;
    this.video.play().catch(() => {});
  }
}
