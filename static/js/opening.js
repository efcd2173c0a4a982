// Stands in for a row's panel from the tap until the panel comes. It shows what the row knows,
// and in an outage says why there is no more, and keeps asking.
"use strict";

const opening = {
  RETRY_MS: 3000,
  address: null,
  element: document.getElementById("opening-panel").content.firstElementChild.cloneNode(true),

  show(address, row) {
    this.hide();
    this.address = address;
    this.element.querySelector("h2").textContent = row.querySelector("strong, h2").textContent;
    this.element.querySelector(".row").replaceChildren(...(row.closest("li") ? row.cloneNode(true).children : []));
    this.element.querySelector("p").textContent = "";
    this.update();
  },

  hide() {
    clearTimeout(this.timer);
    this.address = this.cause = null;
    this.element.remove();
  },

  update() {
    if (this.address === null) return;
    // A reply that sends the whole sheet sweeps it away.
    if (!this.element.isConnected) document.querySelector(".panes").append(this.element);
    const held = outbox.edits.length ? "Your last changes have not reached the server yet." : "The server is slow to answer.";
    const cause = this.cause ?? (outbox.isHeldUp && held);
    const words = cause ? `${cause} The prices of changes come from there, so this will open when it answers.` : "Opening…";
    const status = this.element.querySelector("p");
    status.className = cause ? "note warning" : "muted";
    setText(status, words);
  },
};

outbox.addEventListener("changed", () => opening.update());
outbox.addEventListener("opened", () => outbox.isOpening || opening.hide());
outbox.addEventListener("unopened", ({ detail: { address, words } }) => {
  if (address === opening.address) {
    opening.cause = words || "The server can't be reached.";
    opening.timer = setTimeout(() => outbox.open(address), opening.RETRY_MS);
  } else if (address) toast(words || "The server is not answering. Try again in a moment.");
});
