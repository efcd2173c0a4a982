// What every page has: morphing swaps, a toast, menus, copy buttons, a sign of progress and local times.
"use strict";

// What the player has typed, ticked or opened is theirs, not the server's.
function isPlayers(attribute, element) {
  if (attribute === "open") return true;
  return (attribute === "value" || attribute === "checked") && "keep" in element.dataset;
}

htmx.defineExtension("morph", {
  isInlineSwap: (style) => style === "morph",
  handleSwap(style, target, fragment) {
    if (style !== "morph" && style !== "morphInner") return false;
    return Idiomorph.morph(target, fragment.childNodes, {
      morphStyle: style === "morph" ? "outerHTML" : "innerHTML",
      ignoreActiveValue: document.activeElement?.matches("input, textarea"),
      callbacks: {
        beforeAttributeUpdated: (name, element) => !isPlayers(name, element),
        // An element that has become another must drop the requests that htmx tied to it.
        afterNodeMorphed: (node) => node.hasAttribute?.("hx-get") && htmx.process(node),
      },
    });
  },
});

// A screen reader says an alert again whenever it is written to, even with the same words.
function setText(node, words) {
  if (node.textContent !== words) node.textContent = words;
}

function toast(text) {
  const line = document.createElement("p");
  line.textContent = text;
  document.getElementById("toast").replaceChildren(line);
}

document.addEventListener("animationend", (event) => {
  if (event.animationName === "toast") event.target.remove();
});

function tellOfFailure(event) {
  const { xhr, elt } = event.detail;
  if (elt.closest("[data-tells-failures], [data-live]")) return;
  const isPlain = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  toast(isPlain ? xhr.responseText : "The server is not answering. Try again in a moment.");
}
document.addEventListener("htmx:responseError", tellOfFailure);
document.addEventListener("htmx:sendError", tellOfFailure);

// <details class="menu"> closes when something in it is picked, at a tap elsewhere, and at Escape.
function closeMenu(menu) {
  if (menu.contains(document.activeElement)) menu.querySelector("summary").focus({ preventScroll: true });
  menu.open = false;
}
document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(target) || target.closest("a, button")) closeMenu(menu);
  }
});
document.addEventListener("focusin", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) if (!menu.contains(target)) menu.open = false;
});
document.addEventListener("keydown", (event) => {
  const menu = event.key === "Escape" && document.querySelector(".menu[open]");
  if (!menu) return;
  closeMenu(menu);
  event.preventDefault();
});

// <button data-copy="#id">. Plain HTTP has no clipboard API, hence the older command.
document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const field = document.querySelector(button.dataset.copy);
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    toast("Copied.");
  } catch {
    toast(document.execCommand("copy") ? "Copied." : "It is selected: copy it from the menu.");
  }
});

// A form that the browser itself sends (forms.js has the rest) is sent once,
// however often it is clicked, and shows that it is on its way.
// The mark wears off, because a download leaves the page in place.
window.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post" || "saves" in form.dataset) return;
  if (form.classList.contains("sending")) return event.preventDefault();
  form.classList.add("sending");
  setTimeout(() => form.classList.remove("sending"), 3000);
});
window.addEventListener("pageshow", () => {
  for (const form of document.querySelectorAll(".sending")) form.classList.remove("sending");
});

// Another tab may have changed the CSRF cookie since this page was made, by signing in, say.
const csrfCookie = () => document.cookie.match(/forcebuilder_csrf=(\w+)/)?.[1];
document.addEventListener("submit", ({ target }) => {
  const field = target.elements.csrfmiddlewaretoken;
  if (field) field.value = csrfCookie() ?? field.value;
}, { capture: true });
document.addEventListener("htmx:configRequest", ({ detail: { parameters } }) => {
  if (csrfCookie() && parameters.csrfmiddlewaretoken) parameters.csrfmiddlewaretoken = csrfCookie();
});

// The `local_time` filter's moments, which only the browser can put in its reader's time zone.
const TIME_FORMATS = {
  date: { day: "numeric", month: "short", year: "numeric" },
  time: { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" },
  deadline: { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit", timeZoneName: "short" },
};
function showLocalTimes() {
  for (const time of document.querySelectorAll("time[data-local]")) {
    time.textContent = new Date(time.dateTime).toLocaleString("en-GB", TIME_FORMATS[time.dataset.local]);
  }
}
showLocalTimes();
document.addEventListener("htmx:afterSettle", showLocalTimes);
