// Present mode: one beat for each click or key, holding on the beat's last frame.
import { isFullscreen, setFullscreen } from "./fullscreen.js";

const FORWARD = ["ArrowRight", "ArrowDown", "PageDown", " ", "Enter"];
const BACKWARD = ["ArrowLeft", "ArrowUp", "PageUp", "Backspace"];
// A press this soon after the one that began a beat is a slip of the finger.
const DOUBLE_PRESS_MS = 400;

// Adds Present mode to these players. `showPlayer(player)` puts another of them on screen.
export function setUpPresentMode(players, showPlayer = () => {}) {
  let player = null, index = 0, begunAt = 0;

  function goTo(beat, plays) {
    const { beats } = player.transcript;
    [index, begunAt] = [beat, performance.now()];
    player.controls.beat.value = `${index + 1} / ${beats.length}`;
    if (plays) player.playBeat(beats[index]); else player.holdAt(beats[index]);
  }

  function switchTo(next) {
    player?.media.pause();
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

  // A beat that is still playing goes to its last frame first, so that none passes unseen.
  function forward() {
    if (player.media.paused) move(1);
    else if (performance.now() - begunAt > DOUBLE_PRESS_MS) goTo(index, false);
  }

  for (const each of players) {
    const { controls, video, box } = each;
    controls.present.addEventListener("click", () => {
      setFullscreen(true);
      switchTo(each);
      goTo(video.ended ? 0 : each.transcript.indexAt(each.media.time), true);
    });
    controls.forward.addEventListener("click", forward);
    controls.backward.addEventListener("click", () => move(-1));
    controls.leave.addEventListener("click", () => setFullscreen(false));
    // A clicker's next key must move on, not work the control that was last used.
    controls.speed.addEventListener("change", () => player?.box.focus());
    box.addEventListener("guess", () => move(1));
    box.addEventListener("click", (event) => {
      if (!player || event.target.closest("select")) return;
      if (event.detail) player.box.focus();
      if (event.target.closest("button, .controls")) return;
      event.stopPropagation();
      forward();
    }, { capture: true });
  }

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const worksControl = target.matches("select") || (target.matches("button") && [" ", "Enter"].includes(key));
    if (!player || worksControl || event.ctrlKey || event.metaKey || event.altKey) return;
    if (FORWARD.includes(key)) forward();
    else if (BACKWARD.includes(key)) move(-1);
    else if (key.toLowerCase() === "c") player.controls.captions.click();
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
