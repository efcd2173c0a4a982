// A password is typed once, so each password field gets a button that shows it.
"use strict";

function addShowButton(field) {
  const button = document.createElement("button");
  const show = (shown) => {
    field.type = shown ? "text" : "password";
    button.textContent = shown ? "Hide" : "Show";
    button.ariaLabel = `${button.textContent} ${field.labels[0].textContent.toLowerCase()}`;
  };
  button.type = "button";
  button.addEventListener("click", () => show(field.type === "password"));
  // Browsers remember what is sent from a text field.
  field.form.addEventListener("submit", () => show(false));
  show(false);

  const row = document.createElement("div");
  row.className = "with-button";
  field.replaceWith(row);
  row.append(field, button);
}

const addShowButtons = () => document.querySelectorAll(":not(.with-button) > input[type=password]").forEach(addShowButton);
document.addEventListener("form:refused", addShowButtons);
addShowButtons();
