// Filter forms leave empty fields out of the URL, and always show the filters of the current page.
(() => {
  const form = document.querySelector("[data-filters]");
  if (!form) return;

  form.addEventListener("formdata", ({ formData }) => {
    for (const [name, value] of [...formData]) if (!value) formData.delete(name);
  });
  // Going back can restore a page as it was left, with the next page's filters picked.
  addEventListener("pageshow", ({ persisted }) => persisted && form.reset());

  const fold = form.querySelector("[data-open-when-wide]");
  if (fold && matchMedia("(min-width: 52rem)").matches) fold.open = true;
})();
