// Connects SiteSearch to the theme's search box, and to the look-up box of a page.
{
  // The theme asks a worker, in these messages. This one answers in the page itself.
  const [SETUP, READY, QUERY, RESULT] = [0, 1, 2, 3];
  window.Worker = class extends EventTarget {
    postMessage({ type, data }) {
      if (type === SETUP) {
        this.entries = data.docs;
        this.reply({ type: READY });
      } else if (type === QUERY) {
        if (data) this.search ??= new SiteSearch(this.entries);
        const results = this.search?.find(data) ?? [];
        // The theme shows no text for a section that comes without its page, so the title holds it.
        const items = results.map(({ location, title, text }) => [
          { location, title: `${title} <span>${text}</span>`, text: "", score: 1, terms: {} },
        ]);
        this.reply({ type: RESULT, data: { items } });
      }
    }

    reply(data) {
      setTimeout(() => this.dispatchEvent(new MessageEvent("message", { data })));
    }
  };

  // The theme listens only for keys, and so would miss what is pasted from a menu.
  addEventListener("input", ({ target }) => {
    if (target.matches(".md-search__input")) target.dispatchEvent(new Event("keyup"));
  });

  const top = new URL("..", document.currentScript.src);
  const LISTED = 6;
  let loading;

  // As a script, since a page on the disk may not fetch.
  function loadSearch() {
    return (loading ??= new Promise((resolve) => {
      const script = document.createElement("script");
      script.src = new URL("search/search_index.js", top);
      script.onload = () => resolve(new SiteSearch(window.__index.docs));
      document.head.append(script);
    }));
  }

  async function lookUp(form) {
    const search = await loadSearch();
    const query = form.querySelector("input").value;
    const links = search.find(query).slice(0, LISTED).map(({ location, title, text }) => {
      const link = document.createElement("a");
      link.href = new URL(location, top);
      link.innerHTML = `<b>${title}</b> <span>${text}</span>`;
      return link;
    });
    const nothing = query.trim() && !links.length ? ["Nothing on this site matches that."] : [];
    form.querySelector("output").replaceChildren(...links, ...nothing);
    return links;
  }

  addEventListener("input", ({ target }) => target.matches(".look-up input") && lookUp(target.form));
  addEventListener("submit", async (event) => {
    if (!event.target.matches(".look-up")) return;
    event.preventDefault();
    const [best] = await lookUp(event.target);
    best?.click();
  });
}
