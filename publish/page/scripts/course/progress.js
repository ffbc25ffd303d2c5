// The student's progress through the course.
import { loadStored, saveStored } from "./storage.js";

const postToParent = (type, details) => parent.postMessage({ costbowl: type, ...details }, "*");

// Marks clips as watched, posts progress to the parent frame, and obeys its "resume" message.
export function trackProgress(stops, players) {
  let ended = new Set(loadStored("ended"));
  const playerOf = (stop) => players.find(({ name }) => name === stop);
  const postPosition = () => {
    const stop = stops.current.id;
    postToParent("position", { stop, seconds: playerOf(stop)?.media.time ?? 0 });
  };
  const showTicks = () => players.forEach(({ name }) => {
    stops.linkTo(name).querySelector(".watched").hidden = !ended.has(name);
  });

  for (const { name, video } of players) {
    video.addEventListener("timeupdate", postPosition);
    video.addEventListener("ended", () => {
      saveStored("ended", [...ended.add(name)]);
      showTicks();
      postToParent("ended", { clip: name });
    });
  }
  stops.addEventListener("change", postPosition);
  addEventListener("message", ({ source, data }) => {
    if (source !== parent || data?.costbowl !== "resume") return;
    ended = new Set(data.ended ?? ended);
    showTicks();
    if (data.seconds > 0) playerOf(data.stop)?.media.seek(Number(data.seconds));
    stops.go(data.stop);
  });
  showTicks();
  postToParent("ready", { clips: players.map(({ name }) => name) });
}
