// A clip, with its controls under the picture and its caption shown once.
import { isFullscreen, setFullscreen } from "./fullscreen.js";
import { Media } from "./media.js";
import { Transcript } from "./transcript.js";

const minutes = (time) => `${Math.floor(time / 60)}:${String(Math.floor(time % 60)).padStart(2, "0")}`;

// Connects one clip's video to its controls, caption and transcript.
export class Player {
  constructor(clip) {
    this.name = clip.id;
    this.box = clip.querySelector(".player");
    this.video = clip.querySelector("video");
    this.controls = clip.querySelector(".controls").elements;
    this.frame = 1 / Number(this.box.dataset.rate);
    this.media = new Media(this.video, clip.querySelector(".trouble"));
    this.transcript = new Transcript(clip.querySelector(".transcript"), this.frame, (beat) => {
      this.media.seek(beat.first);
      this.play();
    });
    // The browser's own controls and captions are for when scripts are off.
    this.video.controls = false;
    for (const track of this.video.textTracks) track.mode = "disabled";
    this.#listen();
  }

  // Fetches the poster, which waits until the clip is shown.
  loadPoster() {
    this.video.poster = this.video.dataset.poster;
  }

  // Plays or pauses.
  toggle() {
    if (this.video.paused) this.play(); else this.video.pause();
  }

  // Scrolls the player into view, and plays.
  play() {
    this.box.scrollIntoView({ block: "nearest" });
    this.media.play();
  }

  #listen() {
    const { video, controls, box } = this;
    box.querySelector(".screen").addEventListener("click", () => this.toggle());
    controls.play.addEventListener("click", () => this.toggle());
    controls.seek.addEventListener("input", () => this.media.seek(controls.seek.valueAsNumber));
    controls.speed.addEventListener("input", () => {
      video.defaultPlaybackRate = video.playbackRate = Number(controls.speed.value);
    });
    controls.mute?.addEventListener("click", () => {
      video.muted = !video.muted;
      controls.mute.setAttribute("aria-pressed", video.muted);
    });
    controls.captions.addEventListener("click", () => {
      controls.captions.setAttribute("aria-pressed", !box.classList.toggle("captionless"));
    });
    controls.fullscreen.addEventListener("click", () => setFullscreen(!isFullscreen()));
    document.addEventListener("fullscreentoggle", () => controls.fullscreen.setAttribute("aria-pressed", isFullscreen()));
    for (const name of ["play", "pause", "emptied", "timeupdate"]) {
      video.addEventListener(name, () => this.#show());
    }
  }

  #show() {
    const { play, seek, time } = this.controls, now = this.media.time;
    const index = this.transcript.indexAt(now);
    this.box.classList.toggle("playing", !this.video.paused);
    play.title = this.video.paused ? play.dataset.play : play.dataset.pause;
    play.setAttribute("aria-label", play.title);
    seek.value = now;
    seek.setAttribute("aria-valuetext", minutes(now));
    time.value = minutes(now);
    this.transcript.mark(index);
    this.box.querySelector(".caption").textContent = this.transcript.beats[index].caption;
  }
}

// Pauses all other players when one starts, including those in the site's other frames.
export function playOneAtATime(players) {
  const channel = new BroadcastChannel("costbowl");
  const pauseAllBut = (kept) => players.forEach((each) => each === kept || each.video.pause());
  channel.onmessage = () => pauseAllBut(null);
  for (const player of players) {
    player.video.addEventListener("play", () => {
      pauseAllBut(player);
      channel.postMessage("playing");
    });
  }
}
