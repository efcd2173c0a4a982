// A new night's closing time is in the organiser's own time zone.
"use strict";

function showZone() {
  const field = document.getElementById("id_zone");
  field.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
  document.getElementById("zone").textContent = field.value.replaceAll("_", " ");
}
document.addEventListener("form:refused", showZone);
showZone();
