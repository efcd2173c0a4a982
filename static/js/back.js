// Loads a page afresh when Back or Forward has brought it out of the browser's memory, with its old
// totals and used-up form ids. Firefox and WebKit keep pages there in spite of "no-store".
"use strict";

(() => {
  const key = `forcebuilder:back:${location.pathname}`;
  const untyped = "[type=hidden], [type=password], [type=file], [type=radio], [type=checkbox], [autocomplete=off]";
  // A form with data-draft keeps its own typing: see forms.js.
  const fields = () => [...document.querySelectorAll(`form[method=post]:not([data-draft]) :is(textarea, input):not(${untyped})`)];
  const isEdited = (field) => field.value !== field.defaultValue;
  // Typing is put back only where the server's own text has not changed since.
  const identity = (field) => JSON.stringify([field.form.getAttribute("action"), field.name, field.defaultValue]);

  function keepTyping() {
    const typed = fields().filter(isEdited).map((field) => [identity(field), field.value]);
    sessionStorage[key] = JSON.stringify(Object.fromEntries(typed));
  }

  function restoreTyping() {
    const typed = JSON.parse(sessionStorage[key] ?? "{}");
    sessionStorage.removeItem(key);
    for (const field of fields()) if (identity(field) in typed) field.value = typed[identity(field)];
  }

  addEventListener("pageshow", ({ persisted }) => {
    try {
      if (persisted) keepTyping();
      else restoreTyping();
    } catch {
      // The browser allows no storage.
    }
    if (!persisted) return;
    // On a slow line the old page stays in view for a while, and must not be used.
    document.body.inert = true;
    document.body.style.opacity = 0.35;
    // The player has already agreed to leave what was unsaved here. Asking again could strand them.
    addEventListener("beforeunload", (event) => event.stopImmediatePropagation(), { capture: true });
    location.reload();
  });
})();
