// A link to a case leads inside two folds, and not every browser opens them.
function revealTarget() {
  const target = document.querySelector(".case-body > :target");
  if (!target) return;
  for (let fold = target; (fold = fold.parentElement.closest("details")); ) fold.open = true;
  target.scrollIntoView();
}
addEventListener("hashchange", revealTarget);
addEventListener("load", revealTarget);
