// A challenge's buttons serve in every turn, so the tap after a lost reply is either a retry or the next move.
(() => {
  const PROMPTLY = 10_000;
  const on = (name, handler) => document.addEventListener(name, handler);
  // By the id of the challenge's panel.
  const unanswered = new Map();

  const panelOf = ({ elt, verb }) => verb === "post" && elt.closest(".my-moves")?.closest(".challenge");
  const movesShown = (panel) => Number(panel.querySelector("[data-moves]").dataset.moves);

  // It is a retry until the page shows that play has gone on. One new move may be the unanswered tap's own.
  function isRetry(panel, { moves, at }) {
    const since = movesShown(panel) - moves;
    return since === 0 || (since === 1 && Date.now() - at < PROMPTLY);
  }

  for (const failure of ["htmx:sendError", "htmx:timeout"]) {
    on(failure, ({ detail: { requestConfig } }) => {
      const panel = panelOf(requestConfig);
      if (!panel) return;
      const { key } = requestConfig.parameters;
      const before = unanswered.get(panel.id);
      unanswered.set(panel.id, { key, moves: before?.moves ?? movesShown(panel), at: Date.now() });
      replaceKey(key);
    });
  }

  on("htmx:configRequest", ({ detail }) => {
    const panel = panelOf(detail);
    const tap = panel && unanswered.get(panel.id);
    if (!tap) return;
    if (isRetry(panel, tap)) detail.parameters.key = tap.key;
    else unanswered.delete(panel.id);
  });

  on("htmx:beforeOnLoad", ({ detail: { xhr, requestConfig } }) => {
    if (xhr.status < 500) unanswered.delete(panelOf(requestConfig)?.id);
  });
})();
