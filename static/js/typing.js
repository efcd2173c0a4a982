// Fields that save as the player types. `data-was` is the server's text; what the player typed
// stays in the field for as long as it is unsent or refused.
"use strict";

const TYPING_PAUSE = 400;
const TYPED_FIELDS = "input[data-edit], textarea[data-edit]";
const REFUSED_KEY = `forcebuilder:refused:${location.pathname}`;
// The last refused edit of each field, by the field's id. It lasts as long as the tab.
const refused = new Map(withStorage((storage) => JSON.parse(storage.getItem(REFUSED_KEY))));

function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

function unsavedIn(id) {
  return outbox.edits.findLast((edit) => edit.field === id) ?? refused.get(id);
}

document.addEventListener("input", ({ target: field }) => {
  if (!field.matches(TYPED_FIELDS)) return;
  // Until the player answers a clash, more typing must not overwrite the other tab's text.
  const was = unsavedIn(field.id)?.values.was ?? field.dataset.was;
  outbox.add({ path: field.dataset.edit, field: field.id, values: { text: field.value, was } }, TYPING_PAUSE);
});

document.addEventListener("change", ({ target }) => target.matches(TYPED_FIELDS) && outbox.hurry());

outbox.addEventListener("saved", ({ detail: edit }) => {
  refused.delete(edit.field);
  for (const later of edit.field ? outbox.edits : []) {
    if (later.field !== edit.field) continue;
    later.values.was = edit.values.text;
    outbox.store(later);
  }
});

outbox.addEventListener("refused", ({ detail: edit }) => {
  if (edit.field) refused.set(edit.field, edit);
  else toast(edit.refusal);
});

function showTyping() {
  const words = (text) => text.trim().split(/\s+/).join(" ");
  for (const field of document.querySelectorAll(TYPED_FIELDS)) {
    const unsaved = unsavedIn(field.id);
    const text = unsaved?.values.text ?? field.dataset.was;
    // The server trims spaces, but the player may be between two words.
    if (unsaved ? field.value !== text : words(field.value) !== words(text)) field.value = text;
    field.removeAttribute("aria-invalid");
  }
  for (const note of document.querySelectorAll(".refused")) note.remove();
  for (const edit of refused.values()) showRefusal(edit);
  withStorage((storage) => storage.setItem(REFUSED_KEY, JSON.stringify([...refused])));
}

function showRefusal(edit) {
  const field = document.getElementById(edit.field);
  if (!field && !edit.values.text.trim()) return refused.delete(edit.field);
  const note = Object.assign(document.createElement("div"), { className: "note error offer refused", role: "alert" });
  const add = (tag, words, more) => note.append(Object.assign(document.createElement(tag), { textContent: words }, more));
  const answer = (words, more) => add("button", words, { className: "small", onclick: () => settle(edit, more) });
  add("span", `Not saved. ${edit.refusal}`, { id: `${edit.field}-error` });
  if (!field) add("textarea", edit.values.text, { readOnly: true, ariaLabel: "What you typed" });
  if (edit.isConflict && field) answer("Keep mine", { resend: true });
  answer(edit.isConflict && field ? "Take theirs" : "Discard");
  field?.setAttribute("aria-invalid", "true");
  field?.setAttribute("aria-describedby", `${edit.field}-error`);
  (field?.closest(".field") ?? document.getElementById("unsaved")).append(note);
}

function settle(edit, { resend } = {}) {
  const field = document.getElementById(edit.field);
  refused.delete(edit.field);
  if (resend) outbox.add({ path: edit.path, field: edit.field, values: { text: field.value, was: field.dataset.was } });
  showTyping();
  field?.focus();
}

outbox.addEventListener("swapped", showTyping);
showTyping();
