// Management forms: one tap sends once, errors come into view, and nothing typed is lost or goes stale.
(() => {
  const on = (name, handler) => document.addEventListener(name, handler);
  let sentAt = -Infinity;
  let isSpent = false;

  on("submit", (event) => {
    if (event.defaultPrevented) return;
    if (event.timeStamp - sentAt < 1500) return event.preventDefault();
    sentAt = event.timeStamp;
    if (event.target.elements.key) isSpent = true;
  });
  on("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
    if (xhr.getResponseHeader("HX-Redirect")) isSpent = true;
  });
  // Back may show the page just as it was left, with a used key and values from before the save.
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted && isSpent) location.reload();
  });

  // A save that got no answer may have worked, so the next save lists the fields edited since in `retyped`.
  const retyped = new WeakMap();
  on("htmx:beforeRequest", ({ detail: { elt } }) => {
    if (!retyped.has(elt)) retyped.set(elt, new Set());
  });
  on("input", ({ target }) => retyped.get(target.form)?.add(target.name));
  on("htmx:configRequest", ({ detail: { elt, parameters } }) => {
    if (retyped.has(elt)) parameters.retyped = [...retyped.get(elt)].join(" ");
  });

  // Reveal an invalid field that the search box or a fold has hidden, so that the browser can point it out.
  function bringOut({ target }) {
    target.closest("[hidden]")?.removeAttribute("hidden");
    target.closest("details")?.setAttribute("open", "");
  }
  document.addEventListener("invalid", bringOut, true);
  // Also reveal a field that a restored draft has filled in.
  on("input", bringOut);

  function showError() {
    document.querySelector("main [role=spinbutton][aria-invalid]")?.focus({ preventScroll: true });
    document.querySelector("main :is(.field-error, .is-invalid, .alert)")?.scrollIntoView({ block: "center" });
  }
  on("htmx:afterSettle", ({ target }) => {
    if (target.id === "main") showError();
  });
  showError();
})();
