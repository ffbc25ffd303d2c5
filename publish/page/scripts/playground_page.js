import { openPlayground } from "./play/playground.js";

openPlayground(document.querySelector(".playground"));
