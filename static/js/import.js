// Opening a list. The preview follows each answer, and is kept on this device as a draft, so that
// Back, a reload, an outage or a visit to the designer loses nothing.
"use strict";

const drafts = {
  PREFIX: "forcebuilder:import:",
  MOST: 3,
  // The newest first.
  all() {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.PREFIX));
      return keys.map((key) => JSON.parse(localStorage.getItem(key))).sort((a, b) => b.time - a.time);
    } catch {
      return [];
    }
  },
  keep(form, { isConfirmed = false } = {}) {
    const { csrfmiddlewaretoken, ...values } = Object.fromEntries(new FormData(form));
    const draft = { id: values.operation, action: form.getAttribute("action"), values, isConfirmed, time: Date.now() };
    try {
      const others = this.all().filter((other) => other.id !== draft.id);
      for (const old of others.slice(this.MOST - 1)) localStorage.removeItem(this.PREFIX + old.id);
      localStorage.setItem(this.PREFIX + draft.id, JSON.stringify(draft));
    } catch {
      // Storage is full or turned off.
      return;
    }
    const address = new URL(draft.action, location);
    address.searchParams.set("draft", draft.id);
    if (location.search !== address.search) history.replaceState(null, "", address);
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
    pressed = {};
    if (!preview()) return;
    document.getElementById("main").classList.remove("narrow");
    drafts.keep(preview());
  });
}

function resume(draft) {
  const token = document.querySelector("[name=csrfmiddlewaretoken]").value;
  const values = { ...draft.values, csrfmiddlewaretoken: token, resume: "yes" };
  htmx.ajax("post", draft.action, { target: "#main", values }).catch(() => {});
}

document.addEventListener("DOMContentLoaded", () => {
  if (preview()) return drafts.keep(preview());
  const offer = document.getElementById("unfinished");
  const wanted = new URLSearchParams(location.search).get("draft");
  const here = drafts.all().filter((draft) => draft.action === offer?.dataset.action);
  const draft = here.find((each) => (wanted ? each.id === wanted : !each.isConfirmed));
  if (!draft) return;
  offer.hidden = false;
  offer.querySelector("b").textContent = draft.values.file_name || draft.values.name || "A list";
  offer.querySelector("button").addEventListener("click", () => resume(draft));
  if (wanted) resume(draft);
});
