// Writes the HTML snippets with which a teacher embeds the lesson or a part of it.
import { loadStored, saveStored } from "./storage.js";

// The folder's URL, from that of any page in it, with or without its scheme.
function folderOf(typed) {
  const folder = typed.trim().replace(/[?#].*/, "").replace(/(^|\/)[^/]*\.html?$/i, "$1")
    .replace(/([^/])$/, "$1/")
    .replace(/[ "'<>()&]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
  if (/^(localhost|\d+(\.\d+){3})[:/]/.test(folder)) return `http://${folder}`;
  return /^[^./:]+(\.[^./:]+)+(:\d+)?\//.test(folder) ? `https://${folder}` : folder;
}

const escaped = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

// Keeps the form's snippets in step with its address and choice of page, and copies them.
export function setUpSnippets(form, stops) {
  const { address, page, frame, link } = form.elements;

  function write() {
    const { value, dataset } = page.selectedOptions[0];
    const source = folderOf(address.value) + value, title = escaped(dataset.title);
    frame.value = `<iframe src="${source}" title="${title}" width="800" height="${dataset.height}" `
      + `style="max-width:100%;border:0" loading="lazy" allowfullscreen></iframe>`;
    link.value = `<a href="${source}">${title}</a>`;
  }

  address.value = loadStored("address") ?? (location.protocol === "file:" ? "" : folderOf(location.href));
  address.addEventListener("input", () => saveStored("address", address.value));
  form.addEventListener("input", write);
  form.addEventListener("submit", (event) => event.preventDefault());
  // Offers first what the teacher was just looking at.
  stops.addEventListener("change", () => {
    const seen = [...page.options].find(({ dataset }) => dataset.stop === stops.current.id);
    if (seen) seen.selected = true;
    write();
  });
  for (const snippet of form.querySelectorAll(".snippet")) {
    const status = snippet.querySelector("[role=status]");
    snippet.querySelector("button").addEventListener("click", () => {
      snippet.querySelector("textarea").select();
      // The Clipboard API is missing on plain http and inside an LMS's frame.
      status.textContent = status.dataset[document.execCommand("copy") ? "copied" : "selected"];
      setTimeout(() => { status.textContent = ""; }, 2500);
    });
  }
}
