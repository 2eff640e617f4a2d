"use strict";

const form = document.getElementById("filters");
const clauses = [...document.querySelectorAll(".clause")].map((element) => {
  const title = element.querySelector(".name").textContent;
  const cases = [...element.querySelectorAll(".case")].map((row) => ({
    element: row,
    outcomes: row.dataset.outcomes.split(" "),
    text: [title, row.querySelector(".name").textContent, row.lastChild.textContent]
      .join(" ")
      .toLowerCase(),
  }));
  return { element, cases };
});
const total = clauses.reduce((sum, clause) => sum + clause.cases.length, 0);
// With more cases than this left, their clauses stay shut so that the page is an overview.
const MOST_LISTED = 150;
const MOST_OPENED = 3;

function hasOutcome(outcomes, { outcome, validator }) {
  const chosen = validator ? [outcomes[validator]] : outcomes;
  if (outcome === "wrong") return chosen.some((each) => each === "failed" || each === "errored");
  if (outcome === "differ") {
    const run = outcomes.filter((each) => each !== "absent");
    return chosen.some((one) => one !== "absent" && run.some((other) => other !== one));
  }
  return chosen.some((each) => (outcome ? each === outcome : each !== "absent"));
}

function applyFilters() {
  const filters = Object.fromEntries(new FormData(form));
  const words = filters.search.toLowerCase().split(/\s+/);
  const active = Object.entries(filters).filter(([, value]) => value);
  let shown = 0;
  for (const clause of clauses) {
    for (const { element, outcomes, text } of clause.cases) {
      element.hidden = !(
        ["family", "phase"].every((key) => !filters[key] || filters[key] === element.dataset[key]) &&
        hasOutcome(outcomes, filters) &&
        words.every((word) => text.includes(word))
      );
      if (!element.hidden) shown += 1;
    }
    clause.element.hidden = clause.cases.every((each) => each.element.hidden);
  }
  for (const clause of clauses) {
    clause.element.open = active.length > 0 && shown <= MOST_LISTED;
    for (const { element } of clause.cases) element.open = active.length > 0 && shown <= MOST_OPENED;
  }
  document.getElementById("count").textContent =
    `${shown.toLocaleString("en")} of ${total.toLocaleString("en")} cases`;
  document.getElementById("empty").hidden = shown > 0;
  return active;
}

// The address holds the filters, so that a view can be linked to.
function filtersChanged() {
  history.replaceState(null, "", `#${new URLSearchParams(applyFilters())}`);
}

function followAddress() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  for (const field of form.querySelectorAll("[name]")) {
    field.value = wanted.get(field.name) ?? "";
    if (field.selectedIndex === -1) field.value = "";
  }
  applyFilters();
}

form.addEventListener("input", filtersChanged);
form.addEventListener("change", (event) => event.target.matches("select") && filtersChanged());
form.addEventListener("reset", () => setTimeout(filtersChanged));
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", followAddress);
followAddress();
