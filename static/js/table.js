// The table tools: printing, and keeping the keyboard's place.
"use strict";

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) window.print();
});

// A removed weapon takes its button with it, so the keyboard goes to Undo.
document.addEventListener("htmx:afterSettle", () => {
  if (document.activeElement === document.body) document.getElementById("undo")?.focus({ preventScroll: true });
});
