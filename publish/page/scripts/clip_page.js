// Starts the page of one clip: its player and Present mode.
import { Progress } from "./course/progress.js";
import { Player, playOneAtATime, shareSpeed } from "./watch/player.js";
import { setUpPresentMode } from "./watch/present.js";

const player = new Player(document.querySelector(".clip"));
player.loadPoster();
new Progress().follow(player);
playOneAtATime([player]);
shareSpeed([player]);
setUpPresentMode([player]);
// On a phone, the frame has room to spare under the picture.
if (innerHeight - player.box.offsetHeight > 160) document.querySelector("details").open = true;
