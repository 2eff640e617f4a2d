"use strict";

const OUTCOMES = ["passed", "failed", "errored", "skipped"];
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
  return { element, cases, tallies: element.querySelectorAll(".tally") };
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

function showTally(cell, outcomes) {
  const counts = OUTCOMES.map((name) => [name, outcomes.filter((each) => each === name).length]);
  const present = counts.filter(([, count]) => count);
  let run = 0;
  for (const [name, count] of counts) {
    const part = cell.querySelector(`rect.${name}`);
    part.setAttribute("x", run);
    part.setAttribute("width", count);
    run += count;
  }
  const worst = present.find(([name]) => name !== "passed") ?? present[0] ?? ["absent"];
  cell.className = `cell tally ${worst[0]}`;
  cell.title = present.map(([name, count]) => `${count} ${name}`).join(", ");
  cell.firstChild.textContent = run ? `${counts[0][1]} / ${run}` : "not run";
  cell.lastChild.setAttribute("viewBox", `0 0 ${run || 1} 1`);
}

function applyFilters() {
  const filters = Object.fromEntries(new FormData(form));
  const words = filters.search.toLowerCase().split(/\s+/);
  const active = Object.entries(filters).filter(([, value]) => value);
  const inScope = ({ element }) =>
    ["family", "phase"].every((key) => !filters[key] || filters[key] === element.dataset[key]);
  let shown = 0;
  for (const clause of clauses) {
    for (const each of clause.cases) {
      const found = words.every((word) => each.text.includes(word));
      each.element.hidden = !(found && inScope(each) && hasOutcome(each.outcomes, filters));
      if (!each.element.hidden) shown += 1;
    }
    const scope = clause.cases.filter(inScope);
    clause.tallies.forEach((cell, column) => showTally(cell, scope.map((c) => c.outcomes[column])));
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
