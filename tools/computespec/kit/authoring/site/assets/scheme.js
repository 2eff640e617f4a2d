// Light or dark, as the system says until the reader switches. It runs before the page is drawn.
{
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const ofSystem = () => (system.matches ? "dark" : "light");
  const follow = () => (root.dataset.scheme = localStorage.getItem("scheme") ?? ofSystem());
  // First, since a browser may refuse the storage.
  root.dataset.scheme = ofSystem();

  addEventListener("click", ({ target }) => {
    if (!target.closest(".top .scheme")) return;
    const scheme = (root.dataset.scheme = root.dataset.scheme === "dark" ? "light" : "dark");
    if (scheme === ofSystem()) localStorage.removeItem("scheme");
    else localStorage.setItem("scheme", scheme);
  });
  system.addEventListener("change", follow);
  addEventListener("pageshow", follow);
  follow();
}
