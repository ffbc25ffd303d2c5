// Ties the student's progress to the course page, and to a page that frames it.
const postToParent = (type, details) => parent.postMessage({ costbowl: type, ...details }, "*");

// Shows the ticks, returns to the student's place, reports to the parent frame and obeys its "resume".
export function trackProgress(progress, stops, players) {
  const playerOf = (stop) => players.find(({ name }) => name === stop);

  function showTicks() {
    for (const { name } of players) stops.linkTo(name).querySelector(".watched").hidden = !progress.ended.includes(name);
  }

  function resume({ stop, seconds }) {
    if (seconds > 0) playerOf(stop)?.seek(Number(seconds));
    stops.go(stop);
  }

  function notePlace() {
    const stop = stops.current.id, seconds = playerOf(stop)?.media.time ?? 0;
    progress.setPlace(stop, seconds);
    postToParent("position", { stop, seconds });
  }

  // A link to a stop goes there, wherever the student was before.
  if (!location.hash || progress.place.stop === stops.current.id) resume(progress.place);
  showTicks();
  for (const { video } of players) video.addEventListener("timeupdate", notePlace);
  stops.addEventListener("change", notePlace);
  progress.addEventListener("watched", ({ detail }) => postToParent("ended", { clip: detail }));
  progress.addEventListener("change", () => {
    const { played, answers, score } = progress;
    showTicks();
    postToParent("progress", { played, answers, score });
  });
  addEventListener("message", ({ source, data }) => {
    if (source !== parent || data?.costbowl !== "resume") return;
    if (data.ended) progress.replaceWith(data);
    resume(data);
  });
  postToParent("ready", { clips: players.map(({ name }) => name) });
}
