// The page's one dialog. It opens when a form arrives, and asks before it throws away typed text.
(() => {
  const dialog = document.getElementById("dialog");
  const on = (name, handler) => document.addEventListener(name, handler);

  // A field that was typed into has `data-untyped`, which is its value before that.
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
    // A browser lets a page refuse only the first of several in a row.
    if (!event.cancelable) dialog.addEventListener("close", () => dialog.showModal(), { once: true });
  });
  on("click", ({ target }) => target.closest("[data-close]") && mayClose() && dialog.close());

  // A form that comes back, with an error or as its next step, still holds what was typed.
  let typedBefore = [];
  on("htmx:beforeSwap", ({ detail }) => {
    if (detail.target === dialog) typedBefore = dialog.open ? typedInto() : [];
  });

  on("htmx:afterSwap", ({ detail }) => {
    if (detail.target !== dialog) return;
    for (const { name, dataset } of typedBefore) {
      dialog.querySelector(`[name="${CSS.escape(name)}"]`)?.setAttribute("data-untyped", dataset.untyped);
    }
    // The title has the focus, unless a field asks for it.
    if (dialog.querySelector("form [name][autofocus]")) dialog.querySelector("#dialog-title").autofocus = false;
    if (!dialog.open) {
      dialog.showModal();
      // It would open as far down as the form before was left.
      dialog.scrollTop = 0;
    }
    dialog.querySelector(".field-error, .is-invalid, .alert")?.scrollIntoView({ block: "center" });
  });

  // A late answer to some other tap leaves alone a form that was opened since.
  on("done", ({ target }) => dialog.contains(target) && dialog.close());
})();
