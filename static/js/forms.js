// Forms that load a new page: one tap sends once, errors come into view, and a sheet warns before it is lost.
(() => {
  let sentAt = -Infinity;
  let unsaved = document.querySelector(".sheet :is(.field-error, .is-invalid, .alert)")?.closest("form");

  document.addEventListener("submit", (event) => {
    if (event.defaultPrevented) return;
    if (event.timeStamp - sentAt < 1500) return event.preventDefault();
    sentAt = event.timeStamp;
    if (event.target === unsaved) unsaved = null;
  });
  document.addEventListener("change", ({ target }) => {
    if (target.form?.matches(".sheet")) unsaved = target.form;
  });
  // A browser cannot point out a bad number that the search box has hidden.
  document.addEventListener("invalid", ({ target }) => target.closest("[hidden]")?.removeAttribute("hidden"), true);
  addEventListener("beforeunload", (event) => {
    if (unsaved) event.preventDefault();
  });

  document.querySelector(".field-error, .is-invalid")?.scrollIntoView({ block: "center" });
})();
