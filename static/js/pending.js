// Keeps a page from passing off an old answer as the new one.
//
//   data-live              A region whose htmx requests bring it up to date, the latest one winning.
//                          While it is behind it has data-behind. If that lasts, or the request fails, it
//                          also has the class "stale", the page says so, and a GET is sent again.
//   data-live="repeatable" The same, for POSTs that are safe to send twice. They are sent again too.
//   data-depends           A part of that region which is made from the reply. It is dimmed while the
//                          region is behind, and a tap on a link or button in it waits for the reply.
//   data-depends="refuse"  The same, but the tap is turned away: for what must be seen before it is done.
"use strict";

class LiveRegion {
  // How long a reply may take before the page says so, and before it is asked for again.
  static LATE_MS = 2500;
  static TIMEOUT_MS = 8000;
  static #all = new WeakMap();

  static around(element) {
    const region = element.closest?.("[data-live]");
    if (region && !this.#all.has(region)) this.#all.set(region, new this(region));
    return this.#all.get(region);
  }

  #element;
  #request = null;
  #failures = 0;
  #timers = [];
  #heldTap = null;
  #notice = null;

  constructor(element) {
    this.#element = element;
    addEventListener("online", () => this.#request?.canRepeat && this.#sendAgain());
  }

  get isBehind() {
    return this.#request !== null;
  }

  sent({ xhr, elt, requestConfig: { verb, path } }) {
    const canRepeat = verb === "get" || this.#element.dataset.live === "repeatable";
    this.#request = { xhr, source: elt, verb, path, canRepeat };
    this.#heldTap = null;
    this.#stopTimers();
    this.#element.toggleAttribute("data-behind", true);
    if (!this.#failures) this.#after(LiveRegion.LATE_MS, () => this.#say("Out of date: waiting for the server."));
    // Each try is given longer, so that a very slow line gets through in the end.
    if (canRepeat) this.#after(LiveRegion.TIMEOUT_MS * (this.#failures + 1), () => xhr.abort());
    // A request that is replaced ends just before the next one is sent.
    xhr.addEventListener("loadend", () => queueMicrotask(() => this.#request?.xhr === xhr && this.#ended(xhr)));
  }

  tapped(control, { refuse }) {
    if (refuse || this.#notice) return toast("That is out of date. Tap it again when the page has caught up.");
    this.#heldTap = { control, text: control.textContent };
  }

  #ended(xhr) {
    this.#stopTimers();
    const { status } = xhr;
    if ((status >= 200 && status < 300) || status === 409 || status === 422) return this.#caughtUp();
    const isPlain = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    const willRetry = this.#request.canRepeat && (!status || status === 429 || status >= 500);
    const why = isPlain ? xhr.responseText : "The server is not answering.";
    this.#failures += 1;
    // A script may have cancelled the request because it is about to send a newer one.
    this.#after(200, () => this.#say(`Out of date. ${why}${willRetry ? " Trying again." : ""}`));
    if (willRetry) this.#after(Math.min(500 * 2 ** this.#failures, 8000), () => this.#sendAgain());
  }

  #caughtUp() {
    const tap = this.#heldTap;
    this.#notice?.remove();
    this.#request = this.#heldTap = this.#notice = null;
    this.#failures = 0;
    this.#element.removeAttribute("data-behind");
    this.#element.classList.remove("stale");
    if (!tap) return;
    const control = tap.control.id ? document.getElementById(tap.control.id) : tap.control;
    if (control?.isConnected && control.textContent === tap.text) control.click();
    else toast("The page has changed, so nothing was done.");
  }

  #sendAgain() {
    const { xhr, source, verb, path } = this.#request;
    xhr.abort();
    if (source.isConnected) htmx.ajax(verb, path, { source }).catch(() => {});
  }

  #say(words) {
    // A tap from so long ago would come as a surprise.
    this.#heldTap = null;
    this.#element.classList.add("stale");
    if (!this.#notice) {
      this.#notice = document.getElementById("behind").content.firstElementChild.cloneNode(true);
      this.#notice.querySelector("button").addEventListener("click", () => this.#sendAgain());
      document.body.append(this.#notice);
    }
    setText(this.#notice.querySelector("span"), words);
  }

  #after(delay, action) {
    this.#timers.push(setTimeout(action, delay));
  }

  #stopTimers() {
    for (const timer of this.#timers.splice(0)) clearTimeout(timer);
  }
}

document.addEventListener("htmx:beforeSend", ({ detail }) => LiveRegion.around(detail.elt)?.sent(detail));

document.addEventListener("click", (event) => {
  const control = event.target.closest("a[href], button");
  const part = control?.closest("[data-depends]");
  const region = part && LiveRegion.around(part);
  if (!region?.isBehind) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  region.tapped(control, { refuse: part.dataset.depends === "refuse" });
}, { capture: true });
