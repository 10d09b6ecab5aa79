// The call form fetches the chances whenever a field that affects them changes, and shows them on its choices.
(() => {
  const on = (name, handler) => document.addEventListener(name, handler);
  const asked = new WeakMap();

  function refresh() {
    const preview = document.getElementById("call-preview");
    if (!preview) return;
    const form = preview.closest("form");
    const data = new FormData(form);
    const idle = preview.dataset.idle.split(" ");
    const question = JSON.stringify([...data].filter(([name]) => !idle.includes(name)));
    if (asked.get(preview) === question) return;
    asked.set(preview, question);

    // Clear the old chances at once: showing none is better than showing wrong ones.
    htmx.trigger(preview, "htmx:abort");
    preview.replaceChildren();
    for (const choice of form.querySelectorAll("[data-mark]")) delete choice.dataset.mark;
    const needed = preview.dataset.needed.split(" ").filter(Boolean);
    if (needed.every((names) => names.split("|").some((name) => data.get(name)))) htmx.trigger(preview, "stale");
  }
  on("input", refresh);
  on("htmx:afterSettle", ({ target }) => target.id === "dialog" && refresh());

  on("htmx:afterSwap", ({ target }) => {
    if (target.id !== "call-preview") return;
    for (const { dataset } of target.querySelectorAll("[data-words]")) {
      const choice = target.closest("form").querySelector(`[name="${dataset.field}"][value="${dataset.value}"] + span`);
      if (choice) choice.dataset.mark = dataset.words;
    }
  });

  // After a request that got no answer, the next tap asks again.
  for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    on(failure, ({ target }) => asked.delete(target));
  }
})();
