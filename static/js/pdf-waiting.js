// Once the PDF is made, this page's own address gives it. A phone that saves PDFs stays here.
"use strict";

let opened = false;
document.addEventListener("htmx:beforeRequest", (event) => {
  if (!document.getElementById("made")) return;
  event.preventDefault();
  openPdf();
});
document.addEventListener("htmx:afterRequest", () => document.getElementById("made") && openPdf());

function openPdf() {
  if (!opened) location.replace(location.pathname + location.search);
  opened = true;
}
