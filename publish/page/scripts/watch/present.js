// Present mode: one beat for each click or key, holding on the beat's last frame.
import { isFullscreen, setFullscreen } from "./fullscreen.js";

const FORWARD = ["ArrowRight", "ArrowDown", "PageDown", " ", "Enter"];
const BACKWARD = ["ArrowLeft", "ArrowUp", "PageUp", "Backspace"];

// Adds Present mode to these players. `showPlayer(player)` puts another of them on screen.
export function setUpPresentMode(players, showPlayer = () => {}) {
  let player = null, index = 0, request = 0;

  function hold() {
    cancelAnimationFrame(request);
    player.video.pause();
    player.media.seek(player.transcript.beats[index].last);
  }

  function holdAtTheEnd() {
    // A little early, so that the next beat's first frame never flashes up.
    const early = player.frame + 0.05 * player.video.playbackRate;
    if (player.media.time >= player.transcript.beats[index].last - early) hold();
    else request = requestAnimationFrame(holdAtTheEnd);
  }

  function goTo(beat, plays) {
    const { beats } = player.transcript;
    index = beat;
    player.controls.beat.value = `${index + 1} / ${beats.length}`;
    if (!plays) return hold();
    cancelAnimationFrame(request);
    player.media.seek(beats[index].first);
    player.media.play();
    holdAtTheEnd();
  }

  function switchTo(next) {
    cancelAnimationFrame(request);
    player?.video.pause();
    player?.box.classList.remove("presenting");
    player = next;
    if (!player) return;
    player.box.classList.add("presenting");
    showPlayer(player);
    player.box.focus();
  }

  function move(by) {
    if (player.transcript.beats[index + by]) return goTo(index + by, by > 0);
    const neighbour = players[players.indexOf(player) + by];
    if (!neighbour) return;
    const captionless = ({ box }) => box.classList.contains("captionless");
    if (captionless(neighbour) !== captionless(player)) neighbour.controls.captions.click();
    switchTo(neighbour);
    goTo(by > 0 ? 0 : player.transcript.beats.length - 1, by > 0);
  }

  for (const each of players) {
    const { controls, video } = each;
    controls.present.addEventListener("click", () => {
      setFullscreen(true);
      switchTo(each);
      goTo(video.ended ? 0 : each.transcript.indexAt(each.media.time), true);
    });
    controls.forward.addEventListener("click", () => move(1));
    controls.backward.addEventListener("click", () => move(-1));
    controls.leave.addEventListener("click", () => setFullscreen(false));
    each.box.addEventListener("click", (event) => {
      if (!player) return;
      // A clicker's next key must move on, not press this button again.
      if (event.detail) player.box.focus();
      if (event.target.closest("button")) return;
      event.stopPropagation();
      move(1);
    }, { capture: true });
    // Frames are not drawn in a hidden window, but the video plays on.
    video.addEventListener("timeupdate", () => {
      if (each === player && !video.paused && each.media.time > each.transcript.beats[index].last) hold();
    });
  }

  document.addEventListener("keydown", (event) => {
    const presses = event.target.matches("button") && [" ", "Enter"].includes(event.key);
    if (!player || presses || event.ctrlKey || event.metaKey || event.altKey) return;
    if (FORWARD.includes(event.key)) move(1);
    else if (BACKWARD.includes(event.key)) move(-1);
    else if (event.key.toLowerCase() === "c") player.controls.captions.click();
    else return;
    event.preventDefault();
  });
  document.addEventListener("fullscreentoggle", () => {
    if (isFullscreen() || !player) return;
    const button = player.controls.present;
    switchTo(null);
    button.focus();
  });
}
