// The table tools: printing, and never passing off an old answer as the new one.
"use strict";

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) window.print();
});

// A link made from the inputs waits for the reply that brings it up to date.
document.addEventListener("click", (event) => {
  const link = event.target.closest("#tool a[href]:not([hx-get])");
  if (!link || !document.querySelector(".htmx-request")) return;
  event.preventDefault();
  document.addEventListener("htmx:afterSettle", () => location.assign(link.href), { once: true });
});

// The next reply that does arrive takes the mark away.
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, () => document.getElementById("tool")?.classList.add("stale"));
}

// A removed weapon takes its button with it, so the keyboard goes to Undo.
document.addEventListener("htmx:afterSettle", () => {
  if (document.activeElement === document.body) document.getElementById("undo")?.focus({ preventScroll: true });
});
