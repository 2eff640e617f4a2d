// A page opened from file:// may not start a worker, so search runs in a hidden frame instead.
if (location.protocol === "file:") {
  window.Worker = class extends EventTarget {
    constructor(url) {
      super();
      // Indexing would hold up the page, so it waits until somebody starts a search.
      this.scope = new Promise((resolve) => {
        const input = document.querySelector("[data-md-component=search-query]");
        input.addEventListener("focus", () => this.load(url, resolve), { once: true });
      });
    }

    load(url, resolve) {
      const frame = document.createElement("iframe");
      frame.hidden = true;
      document.body.append(frame);
      const scope = frame.contentWindow;
      scope.postMessage = (data) => this.dispatchEvent(new MessageEvent("message", { data }));
      const script = scope.document.createElement("script");
      script.src = url;
      script.onload = () => resolve(scope);
      scope.document.body.append(script);
    }

    postMessage(data) {
      this.scope.then((scope) => scope.dispatchEvent(new MessageEvent("message", { data })));
    }
  };
}
