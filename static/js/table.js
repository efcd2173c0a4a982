// The table tools: printing, and never passing off an old answer as the new one.
"use strict";

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) window.print();
});

// The next reply that does arrive takes the mark away.
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, () => document.getElementById("tool")?.classList.add("stale"));
}

// A removed weapon takes its button with it, so the keyboard goes to Undo.
document.addEventListener("htmx:afterSettle", () => {
  if (document.activeElement === document.body) document.getElementById("undo")?.focus({ preventScroll: true });
});
