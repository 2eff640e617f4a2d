// Connects SiteSearch to the box in the header, and to the look-up box of a page.
{
  const top = new URL("..", document.currentScript.src);
  const forms = [...document.querySelectorAll("form[role=search]")];
  const MOST_IN_A_PAGE = 6;
  let loading;

  // As a script, since a page on the disk may not fetch.
  function loadSearch() {
    return (loading ??= new Promise((resolve) => {
      const script = document.createElement("script");
      script.src = new URL("search/search_index.js", top);
      script.onload = () => resolve(new SiteSearch(searchIndex));
      document.head.append(script);
    }));
  }

  function element(name, ...children) {
    const made = document.createElement(name);
    made.append(...children);
    return made;
  }

  function link({ location, title, within, excerpt }) {
    const pieces = excerpt.map((piece, at) => (at % 2 ? element("mark", piece) : piece));
    const made = element("a", element("b", title), element("small", within), element("span", ...pieces));
    made.href = new URL(location, top);
    return made;
  }

  async function answer(form) {
    const search = await loadSearch();
    const query = form.querySelector("input").value;
    const links = search.find(query).map(link).slice(0, form.matches(".look-up") ? MOST_IN_A_PAGE : undefined);
    const nothing = query.trim() && !links.length ? [element("p", "Nothing on this site matches that.")] : [];
    form.querySelector("output").replaceChildren(...links, ...nothing);
    return links;
  }

  function dismiss(form) {
    form.querySelector("output").replaceChildren();
    if (history.state) history.replaceState(null, "");
  }

  function moveFocus(form, step) {
    const stops = [...form.querySelectorAll("input, output a")];
    stops[stops.indexOf(document.activeElement) + step]?.focus();
  }

  for (const [place, form] of forms.entries()) {
    const input = form.querySelector("input");
    input.addEventListener("input", () => answer(form));
    input.addEventListener("focus", () => answer(form));
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      (await answer(form))[0]?.click();
    });
    // The query is kept in this entry of the history, where Back finds it.
    form.addEventListener("click", ({ target }) => {
      if (!target.closest("output a")) return;
      history.replaceState({ place, query: input.value }, "");
      if (form.matches(".search")) setTimeout(() => form.querySelector("output").replaceChildren());
    });
    form.addEventListener("keydown", (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (step) moveFocus(form, step);
      else if (event.key === "Escape") dismiss(form);
      else return;
      event.preventDefault();
    });
  }

  function restore() {
    const form = forms[history.state?.place];
    if (!form) return;
    form.querySelector("input").value = history.state.query;
    answer(form);
  }
  addEventListener("pageshow", restore);
  addEventListener("popstate", restore);

  const [header] = forms;
  addEventListener("pointerdown", ({ target }) => target.closest("form") || dismiss(header));
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input")) return;
    event.preventDefault();
    header.querySelector("input").select();
  });
}
