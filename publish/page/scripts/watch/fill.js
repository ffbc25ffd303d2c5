// A player fills the window, and the window the screen where the browser allows that.
const page = document.documentElement;

export const isFilled = () => page.classList.contains("filled");

export function fill(wanted) {
  if (wanted === isFilled()) return;
  page.classList.toggle("filled", wanted);
  if (wanted) page.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
  document.dispatchEvent(new Event("fillchange"));
}

document.addEventListener("fullscreenchange", () => document.fullscreenElement || fill(false));
document.addEventListener("keydown", ({ key }) => key === "Escape" && fill(false));
