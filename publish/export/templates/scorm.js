// Carries the course page's progress to a SCORM 1.2 runtime, and back at the next visit.
const SAVE_EVERY = 15000;

function findRuntime(start) {
  for (let frame = start; frame; frame = frame === frame.parent ? null : frame.parent) {
    try {
      if (frame.API?.LMSInitialize) return frame.API;
    } catch {} // A frame of another site.
  }
  return null;
}

function timespan(milliseconds) {
  const seconds = Math.round(milliseconds / 1000);
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
}

function track(lms, page) {
  const get = (key) => String(lms.LMSGetValue(`cmi.${key}`) ?? "");
  const set = (key, value) => lms.LMSSetValue(`cmi.${key}`, value);
  const began = performance.now();
  // Clips are stored by name, so progress outlives a package with other clips or another order.
  const ended = new Set(get("suspend_data").split(" ").filter(Boolean));
  let [stop, seconds] = get("core.lesson_location").split(" ");
  let complete = ["completed", "passed"].includes(get("core.lesson_status"));
  let clips = [], open = true, savedAt = began;
  const records = !["browse", "review"].includes(get("core.lesson_mode"));

  function save() {
    if (!open || !records) return;
    savedAt = performance.now();
    complete ||= clips.length > 0 && clips.every((clip) => ended.has(clip));
    set("core.lesson_status", complete ? "completed" : "incomplete");
    set("core.lesson_location", stop ? `${stop} ${seconds}` : "");
    set("suspend_data", [...ended].join(" "));
    set("core.session_time", timespan(savedAt - began));
    set("core.exit", "suspend");
    lms.LMSCommit("");
  }

  addEventListener("message", ({ source, data }) => {
    if (source !== page.contentWindow) return;
    if (data?.costbowl === "ready") {
      clips = data.clips;
      source.postMessage({ costbowl: "resume", stop, seconds: Number(seconds), ended: [...ended] }, "*");
      save();
    } else if (data?.costbowl === "ended") {
      ended.add(data.clip);
      save();
    } else if (data?.costbowl === "position" && clips.length) {
      const moved = data.stop !== stop;
      [stop, seconds] = [data.stop, data.seconds.toFixed(1)];
      if (moved || performance.now() - savedAt > SAVE_EVERY) save();
    }
  });
  // A phone may close a hidden page without another word.
  document.addEventListener("visibilitychange", () => document.hidden && save());
  // An LMS may stop listening as its own page goes, which is before this one does.
  addEventListener("beforeunload", save);
  addEventListener("pagehide", () => {
    save();
    if (open) lms.LMSFinish("");
    open = false;
  });
}

const page = document.querySelector("iframe");
const lms = findRuntime(window) ?? findRuntime(top.opener);
if (lms && String(lms.LMSInitialize("")) === "true") track(lms, page);
page.src = page.dataset.page;
