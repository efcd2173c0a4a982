// Opening a list. The preview follows each answer, and is kept on this device as a draft, so that
// Back, a reload, an outage or a visit to the designer loses nothing.
"use strict";

const drafts = {
  MOST: 3,
  // Kept with the other forms' drafts, so that they go when those do. The oldest comes first.
  all: () => new StoredRecords("draft").all().filter((draft) => draft.action),
  keep(form, { isConfirmed = false } = {}) {
    const { csrfmiddlewaretoken, ...values } = Object.fromEntries(new FormData(form));
    const [id, action] = [values.operation, form.getAttribute("action")];
    const address = new URL(action, location);
    address.searchParams.set("draft", id);
    if (location.search !== address.search) history.replaceState(null, "", address);
    const stored = new StoredRecords("draft");
    for (const old of this.all().filter((other) => other.id !== id).slice(0, 1 - this.MOST)) stored.remove(old.id);
    stored.put(id, { id, action, values, isConfirmed, made: Date.now() });
  },
};

const preview = () => document.getElementById("preview");

// A chosen file is previewed at once, unless it is too large to be worth sending.
document.addEventListener("change", ({ target: input }) => {
  if (input.type !== "file" || !input.files.length) return;
  const most = Number(input.dataset.mostBytes);
  const isTooLarge = input.files[0].size > most;
  input.setCustomValidity(isTooLarge ? `This is larger than the limit of ${most / 2 ** 20} MB.` : "");
  input.form.requestSubmit();
});

{
  // The button that was pressed, which is sent until a reply has taken it in.
  let pressed = {};
  let typing = null;

  const refresh = () => {
    clearTimeout(typing);
    typing = null;
    // A save that is still being tried would store what is no longer shown.
    Submission.current?.typedIn();
    drafts.keep(preview());
    htmx.trigger(preview(), "refresh");
  };

  document.addEventListener("change", ({ target }) => {
    // The name changes nothing that is shown, and the text has been followed as it was typed.
    if (target.form?.id === "preview" && target.name !== "name" && (target.id !== "text" || typing)) refresh();
  });

  document.addEventListener("input", ({ target }) => {
    if (target.form?.id !== "preview") return;
    drafts.keep(target.form);
    if (target.id !== "text") return;
    clearTimeout(typing);
    typing = setTimeout(refresh, 600);
  });

  document.addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (form.id !== "preview") return;
    if (submitter?.name === "confirm") return drafts.keep(form, { isConfirmed: true });
    event.preventDefault();
    if (submitter?.name) pressed[submitter.name] = submitter.value;
    refresh();
  });

  document.addEventListener("htmx:configRequest", ({ detail: { elt, formData } }) => {
    if (elt.id !== "preview") return;
    for (const name of ["confirm", "likely", "reset"]) formData.delete(name);
    for (const [name, value] of Object.entries({ open: elt.querySelector("input[name=open]").value, ...pressed })) formData.set(name, value);
  });

  document.addEventListener("htmx:afterSettle", () => {
    if (pressed.open) document.querySelector(".changing")?.closest("li").scrollIntoView({ block: "nearest" });
    pressed = {};
    if (preview()) drafts.keep(preview());
  });
}

function resume(kept) {
  const token = document.querySelector("[name=csrfmiddlewaretoken]").value;
  const values = { ...kept.values, csrfmiddlewaretoken: token, resume: "yes" };
  htmx.ajax("post", kept.action, { target: "#main", values }).catch(() => {});
}

// forms.js has put the reply in this page's place: the first preview, or one that was not saved.
document.addEventListener("form:refused", () => {
  if (!preview()) return;
  if (!location.search.includes("draft=")) scrollTo(0, 0);
  // The preview's own draft has the pasted text from here on.
  draft.drop();
  drafts.keep(preview());
});

document.addEventListener("DOMContentLoaded", () => {
  if (preview()) return drafts.keep(preview());
  const offer = document.getElementById("unfinished");
  const wanted = new URLSearchParams(location.search).get("draft");
  const here = drafts.all().filter((draft) => draft.action === offer?.dataset.action);
  const kept = here.findLast((each) => (wanted ? each.id === wanted : !each.isConfirmed));
  if (!kept) return;
  offer.hidden = false;
  offer.querySelector("b").textContent = kept.values.file_name || kept.values.name || "A list";
  offer.querySelector("button").addEventListener("click", () => resume(kept));
  if (wanted) resume(kept);
});
