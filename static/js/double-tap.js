// A double tap on a button in [data-once] does one thing, whatever has moved under the finger since.
// [data-repeat] marks the buttons in it that are made to be pressed again and again.
"use strict";

{
  const DOUBLE_TAP_MS = 500;
  const FINGER_PX = 24;
  let first = null;

  addEventListener("click", (event) => {
    // A key or a script, and not a finger.
    if (!event.detail) return;
    const isSecond = first && event.timeStamp - first.timeStamp < DOUBLE_TAP_MS
      && Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < FINGER_PX;
    if (isSecond) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    const button = event.target.closest("a, button");
    first = button?.closest("[data-once]") && !button.closest("[data-repeat]") ? event : null;
  }, { capture: true });
}
