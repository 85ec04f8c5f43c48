// The form that makes a set.

import { $, on } from "./dom.js";

const form = $("#set-form");

// A blank seed is drawn here, not by the server, so that it shows and serves both downloads.
function showSeed() {
  form.elements.seed.value ||= Math.floor(Math.random() * 1e6);
}
form.addEventListener("submit", showSeed);
showSeed();

// Names are typed or come from a file: the later way replaces the earlier.
on("input", "#roster-names, #roster", (field) => {
  $(field.id === "roster" ? "#roster-names" : "#roster").value = "";
  const hasRoster = Boolean(field.value.trim());
  $("#set-count").hidden = form.elements.count.disabled = hasRoster;
});
