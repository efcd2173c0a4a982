// Edits on their way to the server. They go one at a time and in order, and each stays in
// localStorage until it is acknowledged. Its id makes it safe to send any number of times.
"use strict";

class Outbox extends EventTarget {
  #element = document.getElementById("outbox");
  #prefix = `forcebuilder:outbox:${location.pathname}:`;
  #revision = this.#element.dataset.revision;
  #wantedPanel = null;
  #failures = 0;
  #isBusy = false;
  #isStored = true;
  #timer;
  #reply;
  edits = this.#stored();

  constructor() {
    super();
    this.#element.addEventListener("htmx:beforeSend", (event) => (this.#reply = event.detail.xhr));
    document.getElementById("outbox-retry").addEventListener("click", () => this.hurry());
    document.getElementById("outbox-discard").addEventListener("click", () => this.#discard());
    window.addEventListener("online", () => this.hurry());
    window.addEventListener("beforeunload", (event) => {
      if (this.edits.length && !this.#isStored) event.preventDefault();
    });
  }

  // `edit` has a `path`, and may have `values` and the id of the `field` that it came from.
  // With a `pause`, it waits that long for more typing in the same field to take its place.
  add(edit, pause = 0) {
    const last = this.edits.at(-1);
    const made = Math.max(Date.now(), (last?.made ?? 0) + 1);
    const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const added = { values: {}, ...edit, id, made, due: made + pause, revision: this.#revision };
    this.edits.push(added);
    this.store(added);
    if (pause && last?.field === edit.field && !last.wasSent) this.#forget(last);
    if (this.#failures) this.#show();
    else this.#send();
  }

  // A panel is fetched after any edits, so that it shows their effect.
  open(address) {
    this.#wantedPanel = address;
    this.#send();
  }

  get isOpening() {
    return this.#wantedPanel !== null;
  }

  catchUp() {
    if (!this.#isBusy && !this.edits.length) this.open(this.#openPanel);
  }

  get #openPanel() {
    return document.querySelector("#panel > *").dataset.address;
  }

  hurry() {
    for (const edit of this.edits) edit.due = 0;
    this.#send();
  }

  store(edit) {
    try {
      localStorage.setItem(this.#prefix + edit.id, JSON.stringify(edit));
    } catch {
      this.#isStored = false;
    }
  }

  #stored() {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix));
      const edits = keys.map((key) => ({ ...JSON.parse(localStorage[key]), wasSent: true }));
      return edits.sort((one, other) => one.made - other.made);
    } catch {
      return [];
    }
  }

  #forget(edit) {
    this.edits = this.edits.filter((other) => other !== edit);
    try {
      localStorage.removeItem(this.#prefix + edit.id);
    } catch {
      // It was never stored.
    }
  }

  #discard() {
    for (const edit of this.edits) this.#forget(edit);
    location.reload();
  }

  async #send() {
    clearTimeout(this.#timer);
    this.#show();
    if (this.#isBusy) return;
    this.#isBusy = true;
    let wait = 0;
    while (wait <= 0 && (this.edits.length || this.#wantedPanel !== null)) {
      const [edit, following] = this.edits;
      if (!edit) await this.#fetchPanel();
      else if (!following && this.#wantedPanel === null && edit.due > Date.now()) wait = edit.due - Date.now();
      else if (!(await this.#deliver(edit))) wait = Math.min(500 * 2 ** this.#failures, 8000);
    }
    if (wait > 0) this.#timer = setTimeout(() => this.#send(), wait);
    this.#isBusy = false;
    this.#show();
    if (!this.edits.length || this.#failures) this.#tell("idle");
  }

  async #deliver(edit) {
    edit.wasSent = true;
    this.#tell("sending", edit);
    const values = { ...edit.values, operation: edit.id, revision: edit.revision, panel: this.#openPanel };
    const reply = await this.#request("POST", `edit/${edit.path}`, values);
    if (!reply.revision && ![400, 413].includes(reply.status)) return this.#failed(reply);
    this.#failures = 0;
    this.#forget(edit);
    // The edits behind it were made on top of it, but not on top of another tab's.
    for (const later of reply.revision && !reply.isStale ? this.edits : []) {
      if (later.revision === edit.revision) later.revision = reply.revision;
      this.store(later);
    }
    const refusal = reply.revision ? document.getElementById("refusal").textContent : reply.words;
    if (reply.status === 200) this.#tell("saved", edit);
    else this.#tell("refused", { ...edit, refusal, isConflict: reply.status === 409 });
    this.#tell("swapped");
    return true;
  }

  async #failed(reply) {
    this.#failures += 1;
    const why = reply.status >= 400 && reply.status < 500 && reply.status !== 403 && reply.words;
    document.getElementById("outbox-why").dataset.cause = why || "The server is not taking changes just now.";
    // The page's own address hands out a new CSRF cookie.
    if (reply.status === 403) await fetch(location.pathname, { method: "HEAD" }).catch(() => {});
    return false;
  }

  async #fetchPanel() {
    const address = this.#wantedPanel;
    this.#wantedPanel = null;
    const reply = await this.#request("GET", `?${address}`);
    if (reply.revision) this.#tell("swapped");
    else toast(reply.words || "The server is not answering. Try again in a moment.");
  }

  async #request(method, path, values = {}) {
    const token = document.cookie.match(/forcebuilder_csrf=(\w+)/)?.[1] ?? "";
    const headers = { "X-CSRFToken": token, "Forcebuilder-Revision": this.#revision };
    const options = { source: this.#element, target: this.#element, swap: "none", values, headers };
    await htmx.ajax(method, location.pathname + path, options).catch(() => {});
    const reply = this.#reply;
    // Only our own answer has a revision: a Wi-Fi sign-in page may say 200 too.
    const revision = reply.getResponseHeader("Forcebuilder-Revision");
    const isPlain = reply.getResponseHeader("Content-Type")?.startsWith("text/plain");
    this.#revision = revision ?? this.#revision;
    return {
      revision,
      status: reply.status,
      isStale: reply.getResponseHeader("Forcebuilder-Stale") !== null,
      words: isPlain ? reply.responseText : "",
    };
  }

  #show() {
    const count = this.edits.length;
    const isWorking = count || this.#isBusy || this.#wantedPanel !== null;
    const state = count && this.#failures ? "failed" : isWorking ? "saving" : "saved";
    this.#element.dataset.state = state;
    this.#element.hidden = state !== "failed";
    document.body.classList.toggle("sending", state === "saving");
    if (state !== "failed") return;
    const why = document.getElementById("outbox-why");
    const kept = this.#isStored ? "kept on this device" : "kept while this page is open";
    const words = `${why.dataset.cause} ${count === 1 ? "1 change is" : `${count} changes are`} ${kept}. Trying again.`;
    if (why.textContent !== words) why.textContent = words;
  }

  #tell(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }
}

const outbox = new Outbox();
