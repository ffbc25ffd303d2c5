// JSON values in localStorage, kept apart for each folder. A frame may be denied storage.
const keyOf = (name) => `costbowl ${location.pathname.replace(/[^/]*$/, "")} ${name}`;

// The stored value, or null.
export function loadStored(name) {
  try {
    return JSON.parse(localStorage.getItem(keyOf(name)));
  } catch {
    return null;
  }
}

// Stores the value, if the browser allows that.
export function saveStored(name, value) {
  try {
    localStorage.setItem(keyOf(name), JSON.stringify(value));
  } catch {}
}

// Calls back whenever another tab or frame stores one of these values.
export function onStoredElsewhere(names, changed) {
  addEventListener("storage", ({ key }) => names.map(keyOf).includes(key) && changed());
}
