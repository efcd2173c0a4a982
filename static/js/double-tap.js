// A double tap on a button in [data-once] does one thing, whatever has moved under the finger since.
// [data-repeat] marks the buttons in it that are made to be pressed again and again.
"use strict";

{
  const DOUBLE_TAP_MS = 500;
  const FINGER_PX = 24;
  const placeOf = (button) => button.offsetHeight && Math.round(button.getBoundingClientRect().top + scrollY);
  let first = null;

  const isSecond = (event) => first && event.timeStamp - first.event.timeStamp < DOUBLE_TAP_MS
    && Math.hypot(event.clientX - first.event.clientX, event.clientY - first.event.clientY) < FINGER_PX
    && (first.button.contains(event.target) || first.scrolled || placeOf(first.button) !== first.place);

  addEventListener("click", (event) => {
    // A key or a script, and not a finger.
    if (!event.detail) return;
    if (isSecond(event)) {
      event.preventDefault();
      return event.stopImmediatePropagation();
    }
    const button = event.target.closest("a, button");
    const isGuarded = button?.closest("[data-once]") && !button.closest("[data-repeat]");
    first = isGuarded ? { event, button, place: placeOf(button), scrollY } : null;
  }, { capture: true });

  // By now the button has done its work, which may have been to scroll the page.
  addEventListener("click", (event) => {
    if (first?.event === event) first.scrolled = scrollY !== first.scrollY;
  });
}
