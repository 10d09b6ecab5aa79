// The Members page fetches its lists again when the stream brings another version of the roster.
(() => {
  const shown = () => document.getElementById("roster-version");
  const on = (name, handler) => document.addEventListener(name, handler);
  let hasFailed = false;

  function refresh() {
    hasFailed = false;
    htmx.trigger(shown(), "outdated");
  }

  function compare({ detail }) {
    const latest = parseHtml(detail).querySelector("[data-version]");
    if (latest && latest.dataset.version !== shown().dataset.version) refresh();
  }
  on("live:board", compare);
  on("live:parts", compare);

  // After a failed fetch, try again at the next sign that the server can be reached.
  for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    on(failure, ({ target }) => (hasFailed ||= target === shown()));
  }
  on("live:heard", () => hasFailed && refresh());
})();
