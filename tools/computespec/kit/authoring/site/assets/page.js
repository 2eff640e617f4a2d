// Copy buttons, links into folds, and the reader's place in the navigation.
for (const block of document.querySelectorAll(".highlight")) {
  block.append(Object.assign(document.createElement("button"), { className: "copy", textContent: "Copy" }));
}

addEventListener("click", async ({ target }) => {
  if (target.closest(".navigation:popover-open a")) target.closest(".navigation").hidePopover();
  if (!target.matches(".copy")) return;
  const block = target.parentElement;
  const code = block.querySelector("code");
  try {
    await navigator.clipboard.writeText(block.dataset.copy ?? code.textContent);
  } catch {
    // A page served over plain HTTP has no clipboard, and a reader may refuse it.
    return getSelection().selectAllChildren(code);
  }
  target.textContent = "Copied";
  setTimeout(() => (target.textContent = "Copy"), 1500);
});

// A link to a case leads inside two folds, and not every browser opens them.
function revealTarget() {
  const target = document.querySelector(".case-body:target");
  if (!target) return;
  for (let fold = target; (fold = fold.parentElement.closest("details")); ) fold.open = true;
  target.scrollIntoView();
}
addEventListener("hashchange", revealTarget);
addEventListener("load", revealTarget);

// Scrolls a long list of links, and not the page, so that one of them is in view.
function keepInView(link) {
  const list = link.parentElement;
  const top = link.offsetTop - list.scrollTop;
  if (top < 0 || top > list.clientHeight - 120) list.scrollTop = link.offsetTop - list.clientHeight / 3;
}
document.querySelectorAll(".pages [aria-current]").forEach(keepInView);

const outline = [...document.querySelectorAll(".outline a")];
const headingOf = (link) => document.getElementById(decodeURIComponent(link.hash.slice(1)));
addEventListener("scroll", () => {
  const current = outline.findLast((link) => headingOf(link).getBoundingClientRect().top < 140);
  if (current?.hasAttribute("aria-current")) return;
  for (const link of outline) link.ariaCurrent = link === current ? "location" : null;
  if (current) keepInView(current);
});
