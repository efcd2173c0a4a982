// Moves the total at a tap, by the server's price on the button, and marks it as pending until the reply.
//
//   data-points     On a button: what pressing it does to the total. With data-limit, it sets the limit too.
//   data-uncounted  Around buttons that change something in reserve. data-counted exempts one.
//   data-one-of     Around buttons that are alternatives, all priced from the same start.
"use strict";

const pendingTotal = {
  // By each waiting edit's id. They are not part of the edit, so they are never stored or sent.
  prices: new Map(),
  isShown: false,

  add(edit, button) {
    if (edit.path === "undo") return this.takeBack(edit);
    const { points, counted, limit } = button.dataset;
    const field = document.getElementById(button.dataset.with);
    if (points === undefined || (field && field.value !== field.dataset.priced)) return;
    // Pressing "Sniper" again before its reply buys nothing more, but pressing "Add" again does.
    const group = button.closest("[data-one-of]")?.dataset.oneOf;
    const isCumulative = /^(add|step|duplicate|give)-/.test(edit.path);
    const slot = group ? `${group} ${edit.path.match(/(figures|squad|unit)=[^&]*/)?.[0]}` : isCumulative ? edit.id : edit.path;
    const isCounted = counted !== undefined || !button.closest("[data-uncounted]");
    const earlier = this.sum(this.waiting().filter((price) => price.slot === slot));
    this.prices.set(edit.id, { slot, limit, points: (isCounted ? Number(points) : 0) - earlier });
    this.show();
  },

  // Undo's price is known only while the edit in front of it is still waiting.
  takeBack(undo) {
    const last = outbox.edits.at(-2);
    const price = last?.path !== "undo" && this.prices.get(last?.id);
    if (price && !price.limit) this.prices.set(undo.id, { slot: price.slot, points: -price.points });
    this.show();
  },

  waiting() {
    return outbox.edits.map((edit) => this.prices.get(edit.id)).filter(Boolean);
  },

  sum: (prices) => prices.reduce((sum, price) => sum + price.points, 0),

  show() {
    // Typing a name or a note costs nothing.
    const isPending = outbox.edits.some((edit) => !/^(name|mark|note)-/.test(edit.path));
    if (!isPending && !this.isShown) return;
    if (!isPending) this.prices.clear();
    this.isShown = isPending;
    const box = document.querySelector("#summary .total");
    const waiting = this.waiting();
    const total = Number(box.dataset.total) + this.sum(waiting);
    const limit = waiting.findLast((price) => price.limit)?.limit ?? box.dataset.limit;
    const written = (number) => String(number).replace(/\B(?=(\d{3})+$)/g, ",").replace("-", "−");
    setText(document.getElementById("total"), written(total));
    box.classList.toggle("pending", isPending);
    document.getElementById("pending").hidden = !isPending;
    if (!limit) return;
    setText(document.getElementById("total").nextSibling, ` / ${written(limit)}`);
    setText(document.getElementById("left"), `${written(Math.abs(limit - total))} ${total > limit ? "over" : "left"}`);
    box.classList.toggle("over", total > limit);
    Object.assign(box.nextElementSibling, { max: Number(limit) || 1, value: total });
  },
};

outbox.addEventListener("changed", () => pendingTotal.show());
outbox.addEventListener("swapped", () => pendingTotal.show());
