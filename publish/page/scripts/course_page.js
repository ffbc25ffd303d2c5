// Starts the course page: its navigation, players, playgrounds, snippets and progress.
import { setUpSnippets } from "./course/embed.js";
import { Progress } from "./course/progress.js";
import { setUpReviews } from "./course/review.js";
import { Stops } from "./course/stops.js";
import { trackProgress } from "./course/tracking.js";
import { openPlayground } from "./play/playground.js";
import { Player, playOneAtATime, shareSpeed } from "./watch/player.js";
import { setUpPresentMode } from "./watch/present.js";

const stops = new Stops(), progress = new Progress();
const players = [...document.querySelectorAll(".clip")].map((clip) => new Player(clip));
stops.addEventListener("change", () => {
  for (const player of players) {
    if (player.name === stops.current.id) player.loadPoster(); else player.media.pause();
  }
  if (stops.current.matches(".playground")) openPlayground(stops.current);
});
for (const player of players) progress.follow(player);
playOneAtATime(players);
shareSpeed(players);
setUpPresentMode(players, ({ name }) => stops.go(name));
const embedding = document.querySelector("#embed form");
if (embedding) setUpSnippets(embedding, stops);
stops.start();
setUpReviews(progress, stops, players.map(({ name }) => name));
trackProgress(progress, stops, players);
