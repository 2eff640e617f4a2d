"use strict";

const OUTCOMES = ["passed", "failed", "errored", "skipped"];
const form = document.getElementById("filters");
const sorters = document.querySelectorAll(".heads button");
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

// Gives the number of failed and errored cases.
function showTally(cell, outcomes) {
  const counts = {};
  let run = 0;
  for (const name of OUTCOMES) {
    counts[name] = outcomes.filter((each) => each === name).length;
    const part = cell.querySelector(`rect.${name}`);
    part.setAttribute("x", run);
    part.setAttribute("width", counts[name]);
    run += counts[name];
  }
  const [failures, aside, bar] = cell.children;
  const [wrong, asked] = [counts.failed + counts.errored, run - counts.skipped];
  const bold = (count) => Object.assign(document.createElement("b"), { textContent: figure(count) });
  failures.replaceChildren(...(asked ? [bold(counts.failed), ` of ${figure(asked)} failed`] : []));
  if (counts.errored) failures.append(", ", bold(counts.errored), " errored");
  failures.className = `failures ${wrong ? "failed" : "passed"}`;
  aside.textContent = counts.skipped ? `${figure(counts.skipped)} skipped` : run ? "" : "not run";
  bar.setAttribute("viewBox", `0 0 ${run || 1} 1`);
  cell.title = OUTCOMES.map((name) => `${counts[name]} ${name}`).join(", ");
  return wrong;
}

function figure(count) {
  return count.toLocaleString("en");
}

// By one column's failures, by all of them, or by nothing. Ties stay in reading order.
function sortClauses(sort) {
  const weight = ({ failures }) =>
    sort === "all" ? failures.reduce((sum, each) => sum + each) : (failures[sort] ?? 0);
  const sorted = [...clauses].sort((a, b) => weight(b) - weight(a));
  document.getElementById("clauses").append(...sorted.map((clause) => clause.element));
  for (const button of sorters) button.setAttribute("aria-pressed", button.value === sort);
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
    clause.failures = [...clause.tallies].map((cell, column) =>
      showTally(cell, scope.map((each) => each.outcomes[column])),
    );
    clause.element.hidden = clause.cases.every((each) => each.element.hidden);
  }
  sortClauses(filters.sort);
  const isFiltered = active.some(([name]) => name !== "sort");
  for (const clause of clauses) {
    clause.element.open = isFiltered && shown <= MOST_LISTED;
    for (const { element } of clause.cases) element.open = isFiltered && shown <= MOST_OPENED;
  }
  document.getElementById("count").textContent = `${figure(shown)} of ${figure(total)} cases`;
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

for (const button of sorters) {
  button.addEventListener("click", () => {
    const { sort } = form.elements;
    sort.value = sort.value === button.value ? "" : button.value;
    filtersChanged();
  });
}
form.addEventListener("input", filtersChanged);
form.addEventListener("change", (event) => event.target.matches("select") && filtersChanged());
form.addEventListener("reset", () => setTimeout(filtersChanged));
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", followAddress);
followAddress();
