// Ticks off the clips, tells the framing page how far the student is, and lets it resume.
import { recall, remember } from "./storage.js";

const tell = (type, details) => parent.postMessage({ costbowl: type, ...details }, "*");

export function trackProgress(stops, players) {
  let ended = new Set(recall("ended"));
  const playerOf = (stop) => players.find(({ name }) => name === stop);
  const tellPosition = () => {
    const stop = stops.current.id;
    tell("position", { stop, seconds: playerOf(stop)?.media.time ?? 0 });
  };
  const tick = () => players.forEach(({ name }) => {
    stops.linkTo(name).querySelector(".watched").hidden = !ended.has(name);
  });

  for (const { name, video } of players) {
    video.addEventListener("timeupdate", tellPosition);
    video.addEventListener("ended", () => {
      remember("ended", [...ended.add(name)]);
      tick();
      tell("ended", { clip: name });
    });
  }
  stops.addEventListener("change", tellPosition);
  addEventListener("message", ({ source, data }) => {
    if (source !== parent || data?.costbowl !== "resume") return;
    ended = new Set(data.ended ?? ended);
    tick();
    if (data.seconds > 0) playerOf(data.stop)?.media.seek(Number(data.seconds));
    stops.go(data.stop);
  });
  tick();
  tell("ready", { clips: players.map(({ name }) => name) });
}
