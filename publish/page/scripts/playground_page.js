// Starts the page of one playground.
import { openPlayground } from "./play/playground.js";

openPlayground(document.querySelector(".playground"));
