// The table tools: printing, hiding a roll, and keeping the keyboard's place.
"use strict";

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) window.print();
  // The answer stays in view, and with several rolls in it covers half of a phone's screen.
  if (event.target.closest("#hide-rolls")) {
    document.querySelector(".rolls").replaceChildren();
    document.getElementById("hide-rolls").remove();
    document.getElementById("roll").focus();
  }
});

// A removed weapon takes its button with it, so the keyboard goes to Undo.
document.addEventListener("htmx:afterSettle", () => {
  if (document.activeElement === document.body) document.getElementById("undo")?.focus({ preventScroll: true });
});
