// Navigation of the course page, which shows one stop (a clip, playground or review) at a time.

// Shows the stop that the URL's hash names, and dispatches "change" whenever it does.
export class Stops extends EventTarget {
  constructor() {
    super();
    this.all = [...document.querySelectorAll(".stop")];
    this.contents = document.getElementById("contents");
    this.lessonTitle = document.title;
    this.contents.addEventListener("toggle", () => this.#scrollContents());
    addEventListener("hashchange", () => this.#showStopOfHash(true));
    this.contents.addEventListener("click", ({ target }) => {
      if (target.closest("a") && this.contents.matches(":popover-open")) this.contents.hidePopover();
    });
    document.querySelector(".skip").addEventListener("click", (event) => {
      event.preventDefault();
      this.#focusCurrent();
    });
  }

  // Shows the first stop, or the one in the URL.
  start() {
    this.#showStopOfHash(false);
  }

  // Shows this stop, without a new entry in the history.
  go(id) {
    if (id === this.current.id || !this.all.some((stop) => stop.id === id)) return;
    history.replaceState(null, "", `#${id}`);
    this.#showStopOfHash(false);
  }

  // The stop's link in the table of contents.
  linkTo(id) {
    return [...this.contents.querySelectorAll("li a")].find((link) => link.getAttribute("href") === `#${id}`);
  }

  #showStopOfHash(takesFocus) {
    const named = this.all.find((stop) => new URL(`#${stop.id}`, location).hash === location.hash);
    const part = document.getElementById(location.hash.slice(1))?.querySelector(".stop");
    this.current = named ?? part ?? this.all[0];
    for (const stop of this.all) {
      stop.hidden = stop !== this.current;
      this.linkTo(stop.id).setAttribute("aria-current", stop.hidden ? "false" : "step");
    }
    document.querySelector(".place").textContent = this.current.dataset.place;
    for (const arrow of document.querySelectorAll(".bar [rel]")) {
      const link = this.current.querySelector(`.pager [rel=${arrow.rel}]`);
      if (link) arrow.href = link.hash; else arrow.removeAttribute("href");
    }
    document.title = `${this.current.dataset.title} · ${this.lessonTitle}`;
    this.#scrollContents();
    this.dispatchEvent(new Event("change"));
    if (takesFocus) this.#focusCurrent();
  }

  #scrollContents() {
    this.contents.scrollTop = this.linkTo(this.current.id).offsetTop - this.contents.clientHeight / 2;
  }

  #focusCurrent() {
    // Unlike scrollIntoView, this leaves alone a page that has this one in a frame.
    scrollBy(0, document.querySelector(".course").getBoundingClientRect().top);
    this.current.querySelector("h2").focus({ preventScroll: true });
  }
}
