// Carries the course page's progress to a SCORM 1.2 runtime, and back at the next visit.
const SAVE_EVERY = 15000, LONGEST_SUSPEND_DATA = 4096;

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

// Suspend data is the watched clips' names, so that it outlives a package with other clips or
// another order. JSON may follow, with the answers and what has been played of other clips.
function unpack(text) {
  const [, names, json] = text.match(/^([^{]*)(.*)$/s), ended = names.split(" ").filter(Boolean);
  try {
    return { played: {}, answers: {}, ...JSON.parse(json || "{}"), ended };
  } catch { // An LMS has cut it short.
    return { played: {}, answers: {}, ended };
  }
}

// The most of the record that fits in SCORM 1.2's suspend data.
function pack({ ended, played, answers }) {
  const texts = [{ played, answers }, { answers }].map((more) => [...ended, JSON.stringify(more)].join(" "));
  return texts.find(({ length }) => length <= LONGEST_SUSPEND_DATA) ?? ended.join(" ");
}

function track(lms, page) {
  const get = (key) => String(lms.LMSGetValue(`cmi.${key}`) ?? "");
  const set = (key, value) => lms.LMSSetValue(`cmi.${key}`, value);
  const began = performance.now();
  const record = unpack(get("suspend_data"));
  let [stop, seconds] = get("core.lesson_location").split(" ");
  let complete = ["completed", "passed"].includes(get("core.lesson_status"));
  let clips = [], score = null, open = true, savedAt = began;
  const earlierScore = Number(get("core.score.raw"));
  const records = !["browse", "review"].includes(get("core.lesson_mode"));

  function save() {
    if (!open || !records) return;
    savedAt = performance.now();
    complete ||= clips.length > 0 && clips.every((clip) => record.ended.includes(clip));
    set("core.lesson_status", complete ? "completed" : "incomplete");
    set("core.lesson_location", stop ? `${stop} ${seconds}` : "");
    set("suspend_data", pack(record));
    // A new package, with more questions or other data, takes no marks away.
    if (score !== null && score >= earlierScore) {
      for (const [key, value] of Object.entries({ min: 0, max: 100, raw: score })) set(`core.score.${key}`, String(value));
    }
    set("core.session_time", timespan(savedAt - began));
    set("core.exit", "suspend");
    lms.LMSCommit("");
  }

  addEventListener("message", ({ source, data }) => {
    if (source !== page.contentWindow) return;
    if (data?.costbowl === "ready") {
      clips = data.clips;
      source.postMessage({ costbowl: "resume", stop, seconds: Number(seconds), ...record }, "*");
      save();
    } else if (data?.costbowl === "ended") {
      if (!record.ended.includes(data.clip)) record.ended.push(data.clip);
      save();
    } else if (data?.costbowl === "progress" && clips.length) {
      const answered = data.score !== score || JSON.stringify(data.answers) !== JSON.stringify(record.answers);
      [record.played, record.answers, score] = [data.played, data.answers, data.score];
      if (answered) save();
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
const isTracked = lms && String(lms.LMSInitialize("")) === "true";
if (isTracked) track(lms, page);
page.src = page.dataset.page + (isTracked ? "?progress=parent" : "");
