import { Player, playOneAtATime } from "./watch/player.js";
import { offerPresenting } from "./watch/present.js";

const player = new Player(document.querySelector(".clip"));
player.wake();
playOneAtATime([player]);
offerPresenting([player]);
// On a phone, the frame has room to spare under the picture.
if (innerHeight - player.box.offsetHeight > 160) document.querySelector("details").open = true;
