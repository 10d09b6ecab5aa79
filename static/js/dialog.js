// The page's one dialog. It opens when a form arrives, and asks before it throws away typed text.
(() => {
  const dialog = document.getElementById("dialog");
  const on = (name, handler) => document.addEventListener(name, handler);

  // A field that was typed into stores its original value in `data-untyped`.
  const TEXT = "textarea[name], input[name][type=text]:not([role=spinbutton])";
  const typedInto = () => [...dialog.querySelectorAll("[data-untyped]")];
  dialog.addEventListener("input", ({ target }) => {
    if (target.matches(TEXT)) target.dataset.untyped ??= target.defaultValue;
  });

  function mayClose() {
    const hasText = typedInto().some(({ value, dataset }) => value.trim() && value !== dataset.untyped);
    return !hasText || confirm("Discard what you typed?");
  }

  // Escape, a tap beside the dialog, or a phone's Back.
  dialog.addEventListener("cancel", (event) => {
    if (event.target !== dialog || mayClose()) return;
    event.preventDefault();
    // A browser lets a page cancel only the first of several close requests in a row, so reopen the dialog.
    if (!event.cancelable) dialog.addEventListener("close", () => dialog.showModal(), { once: true });
  });
  on("click", ({ target }) => target.closest("[data-close]") && mayClose() && dialog.close());

  // When the server sends the form back, with an error or as its next step, its text still counts as typed.
  let typedBefore = [];
  on("htmx:beforeSwap", ({ detail }) => {
    if (detail.target === dialog) typedBefore = dialog.open ? typedInto() : [];
  });

  on("htmx:afterSwap", ({ detail }) => {
    if (detail.target !== dialog) return;
    for (const { name, dataset } of typedBefore) {
      dialog.querySelector(`[name="${CSS.escape(name)}"]`)?.setAttribute("data-untyped", dataset.untyped);
    }
    // The title gets the focus, unless a field has `autofocus`.
    if (dialog.querySelector("form [name][autofocus]")) dialog.querySelector("#dialog-title").autofocus = false;
    if (!dialog.open) {
      dialog.showModal();
      // Otherwise the dialog would keep the previous form's scroll position.
      dialog.scrollTop = 0;
    }
    // Wait, since a form's own script may yet hide or add something above the error.
    queueMicrotask(() => dialog.querySelector(".field-error, .is-invalid, .alert")?.scrollIntoView({ block: "center" }));
  });

  // Close only for a request from inside the dialog. A late reply to an earlier tap must not close a newer form.
  on("done", ({ target }) => dialog.contains(target) && dialog.close());
})();
