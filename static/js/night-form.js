// A new night's closing time is in the organiser's own time zone.
"use strict";

const zoneField = document.getElementById("id_zone");
zoneField.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
document.getElementById("zone").textContent = zoneField.value.replaceAll("_", " ");
