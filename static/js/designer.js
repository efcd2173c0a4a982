// The designer's steppers. Prices come from the server.
"use strict";

function step(field, by) {
  const { least, most } = field.parentElement.dataset;
  const value = Number(field.value) + by;
  // Text such as 10+5 stays as it was typed, with its error, and is not taken for 10 or 0.
  if (!Number.isInteger(value)) return;
  field.value = Math.min(Number(most), Math.max(Number(least), value));
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

const designer = document.getElementById("designer");

designer.addEventListener("click", (event) => {
  const button = event.target.closest("[data-by]");
  if (button) step(button.parentElement.querySelector("input"), Number(button.dataset.by));
});

designer.addEventListener("keydown", (event) => {
  const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (by && event.target.matches(".amount input")) {
    event.preventDefault();
    step(event.target, by);
  }
  // Enter in the search box is not a wish to save.
  if (event.key === "Enter" && event.target.matches("[type=search]")) event.preventDefault();
});

// A reply to older input would put back a menu that has been changed since.
designer.addEventListener("input", () => htmx.trigger(designer, "htmx:abort"));

// An old price must not pass for the present one.
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  designer.addEventListener(failure, () => (document.getElementById("price").textContent = "?"));
}

// Save is always in view, but the name may not be: ask for it there and then.
designer.addEventListener("submit", (event) => {
  const name = designer.elements.name;
  if (!name.value) {
    event.preventDefault();
    name.focus();
    toast("Give it a name first.");
  }
});

designer.querySelector("[aria-invalid=true]")?.focus();
