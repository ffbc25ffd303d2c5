// What this page remembers in this browser. A frame may be forbidden to remember anything.
const keyOf = (name) => `costbowl ${location.pathname.replace(/[^/]*$/, "")} ${name}`;

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(keyOf(name)));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(keyOf(name), JSON.stringify(value));
  } catch {}
}
