"use strict";

function followAlong(clip) {
  const video = clip.querySelector("video");
  const track = video.textTracks[0];
  const lines = [...clip.querySelectorAll(".transcript li")];
  track.addEventListener("cuechange", () => lines.forEach((line, index) => {
    const active = [...track.activeCues].includes(track.cues[index]);
    if (active) line.setAttribute("aria-current", "true"); else line.removeAttribute("aria-current");
  }));
  for (const button of clip.querySelectorAll("[data-start]")) {
    button.addEventListener("click", () => {
      video.currentTime = Number(button.dataset.start);
      video.play().catch(() => {});
    });
  }
}

function offerSnippets() {
  const bases = document.querySelectorAll(".base");
  for (const base of bases) {
    base.addEventListener("input", () => {
      const folder = base.value.trim().replace(/([^/])$/, "$1/")
        .replace(/[ "'<>()]/g, (sign) => "%" + sign.charCodeAt(0).toString(16));
      for (const other of bases) if (other !== base) other.value = base.value;
      for (const text of document.querySelectorAll(".snippet textarea")) {
        text.value = text.defaultValue.replace(/\w+\.(mp4|jpg|vtt)\?v=/g, (file) => folder + file);
      }
    });
  }
  for (const snippet of document.querySelectorAll(".snippet")) {
    const text = snippet.querySelector("textarea"), button = snippet.querySelector("button");
    const label = button.textContent;
    button.addEventListener("click", () => {
      text.select();
      // The Clipboard API is missing on plain http and inside an LMS's frame.
      button.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
      setTimeout(() => { button.textContent = label; }, 1500);
    });
  }
}

function written(value, { last, digits, scientific }, exact) {
  const raised = (power) => [...String(Number(power))].map((sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[sign] ?? "⁻").join("");
  const size = Math.abs(value) < 10 ** last / 2 ? 0 : Math.abs(value);
  const places = Math.max(0, -last);
  let text = size.toLocaleString("en", {
    minimumFractionDigits: Math.min(places, 20), maximumFractionDigits: Math.min(places, 20),
    useGrouping: size >= 1e4,
  });
  if (scientific) {
    const [mantissa, power] = size.toExponential(Math.min(20, Math.max(3, digits - 1))).split("e");
    text = size ? `${mantissa} × 10${raised(power)}` : "0";
  }
  return `${exact ? "=" : "≈"} ${value < 0 && size ? "−" : ""}${text}`;
}

function plot(svg, setting, w, b) {
  const left = 20 + 9 * Math.max(...setting.y.ticks.map(([, label]) => label.length));
  const [top, width, height] = [8, 456 - left, 294];
  const share = (axis, value) => (value - axis.low) / (axis.high - axis.low);
  const across = (x) => width * share(setting.x, x), up = (y) => height * (1 - share(setting.y, y));
  const radius = setting.points.length > 60 ? 3 : 6;
  const all = (items, draw) => items.map(draw).join("");
  svg.innerHTML = `<g transform="translate(${left} ${top})">
    ${all(setting.x.ticks, ([at, label]) => `<path class="grid" d="M${at * width} 0V${height}"/>
      <text x="${at * width}" y="${height + 22}" text-anchor="middle">${label}</text>`)}
    ${all(setting.y.ticks, ([at, label]) => `<path class="grid" d="M0 ${(1 - at) * height}H${width}"/>
      <text x="-10" y="${(1 - at) * height + 5}" text-anchor="end">${label}</text>`)}
    <svg width="${width}" height="${height}" style="width:${width}px">
      <path class="gaps" d="${all(setting.points, ([x, y]) => `M${across(x)} ${up(y)}V${up(w * x + b)}`)}"/>
      <path class="line" d="M0 ${up(w * setting.x.low + b)}L${width} ${up(w * setting.x.high + b)}"/>
    </svg>
    ${all(setting.points, ([x, y]) => `<circle cx="${across(x)}" cy="${up(y)}" r="${radius}"/>`)}
  </g>`;
}

function play(playground) {
  const settings = [...playground.querySelectorAll("script")].map((data) => JSON.parse(data.text));
  const form = playground.querySelector("form"), controls = form.elements;
  const knobs = ["w", "b"].filter((name) => controls[name]);
  const line = {};
  let setting;

  function show() {
    const [meanX, meanY] = setting.middle, pivots = !setting.b;
    if (pivots) line.b = meanY - line.w * meanX;
    const tilt = line.w - setting.bottom[0];
    const lift = pivots ? 0 : tilt * meanX + line.b - setting.bottom[1];
    const cost = setting.least + (setting.variance * tilt * tilt + lift * lift) * setting.scale;
    for (const [name, value] of Object.entries({ ...line, cost })) {
      const units = value / 10 ** setting.formats[name].last;
      const exact = !setting.formats[name].scientific && Math.abs(units - Math.round(units)) < 1e-7;
      controls[`shown_${name}`].value = written(value, setting.formats[name], exact || value === 0);
      controls[name]?.setAttribute("aria-valuetext", controls[`shown_${name}`].value.slice(2));
    }
    plot(playground.querySelector("svg"), setting, line.w, line.b);
  }

  function jump([w, b]) {
    Object.assign(line, { w, b });
    for (const name of knobs) {
      const { low, high, step } = setting[name];
      controls[name].max = Math.round((high - low) / step);
      controls[name].value = Math.round((line[name] - low) / step);
    }
    show();
  }

  function choose(index) {
    setting = settings[index];
    jump(setting.start);
  }

  form.addEventListener("input", ({ target: { name, value } }) => {
    if (name === "setting") return choose(Number(value));
    line[name] = setting[name].low + value * setting[name].step;
    show();
  });
  controls.best?.addEventListener("click", () => jump(setting.bottom));
  choose(0);
}

document.querySelectorAll(".clip").forEach(followAlong);
document.querySelectorAll(".playground").forEach(play);
offerSnippets();
