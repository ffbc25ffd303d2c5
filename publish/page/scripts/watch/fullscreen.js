// Full-screen mode: a player fills the window, and the window the screen where that is allowed.
const page = document.documentElement;

// Whether a player fills the window.
export const isFullscreen = () => page.classList.contains("fullscreen");

// Enters or leaves the mode, and dispatches "fullscreentoggle".
export function setFullscreen(wanted) {
  if (wanted === isFullscreen()) return;
  page.classList.toggle("fullscreen", wanted);
  if (wanted) page.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
  document.dispatchEvent(new Event("fullscreentoggle"));
}

document.addEventListener("fullscreenchange", () => document.fullscreenElement || setFullscreen(false));
document.addEventListener("keydown", ({ key }) => key === "Escape" && setFullscreen(false));
// The browser's Back shows another stop or page, which the mode would hide.
for (const name of ["popstate", "pagehide"]) addEventListener(name, () => setFullscreen(false));
