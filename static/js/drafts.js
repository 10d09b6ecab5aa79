// Text typed into a sheet is stored on this device until it is saved, since an iPhone leaves a page without asking.
// For each changed field, a draft holds the value that the form opened with and the value that was typed.
(() => {
  const { campaign, seat } = document.body.dataset;
  const keyOf = (path) => `draft:${campaign}:${seat}:${path}`;
  const on = (name, handler) => document.addEventListener(name, handler);
  const seenBy = (form) => new URLSearchParams(form.elements.seen.value);
  // Matches `as_text` on the server, where 0 and blank are equal.
  const asText = (field) => (field.matches("[role=spinbutton]") && Number(field.value) === 0 ? "" : field.value);
  let isUnsaved = false;

  function keep(form) {
    const seen = seenBy(form);
    const changes = [...form.elements]
      .filter((field) => field.matches("[name]:not([type=hidden])"))
      .map((field) => [field.name, seen.get(field.name) ?? "", asText(field)])
      .filter(([, before, typed]) => typed !== before);
    if (!changes.length) return forget(form);
    isUnsaved = true;
    onDevice.set(keyOf(form.dataset.draft), JSON.stringify(changes));
  }

  function forget(form) {
    isUnsaved = false;
    onDevice.remove(keyOf(form.dataset.draft));
  }

  function restore(form) {
    const changes = JSON.parse(onDevice.get(keyOf(form.dataset.draft)));
    if (!changes) return;
    const seen = seenBy(form);
    for (const [name, before, typed] of changes) {
      // The page may have to add the field first, as a sheet does for an added skill.
      form.dispatchEvent(new CustomEvent("draft:field", { bubbles: true, detail: { name } }));
      const field = form.elements.namedItem(name);
      const isOffered = field?.options ? [...field.options].some(({ value }) => value === typed) : field;
      if (!isOffered || asText(field) === typed) continue;
      field.value = typed;
      field.dispatchEvent(new Event("input", { bubbles: true }));
      // Restore the old starting value, so that saving reports a conflict if someone has changed the field since.
      seen.set(name, before);
    }
    form.elements.seen.value = seen;
    keep(form);
    document.querySelector("[data-draft-restored]").hidden = !isUnsaved;
  }

  on("input", ({ target: { form } }) => form?.dataset.draft && keep(form));
  on("draft:changed", ({ target }) => keep(target));
  on("htmx:beforeOnLoad", ({ detail: { elt, xhr } }) => {
    if (elt.dataset.draft && xhr.getResponseHeader("HX-Redirect")) forget(elt);
  });
  on("click", ({ target }) => {
    if (target.matches("[data-draft-discard]")) {
      forget(document.querySelector("[data-draft]"));
      location.reload();
    } else if (target.matches("[data-drafts-forget]")) {
      onDevice.keys("draft:").forEach(onDevice.remove);
    }
  });
  // asks.js leaves for the table only once the draft is stored, so there is nothing to warn of.
  let isAnswering = false;
  on("ask:followed", () => (isAnswering = true));
  addEventListener("beforeunload", (event) => isUnsaved && !isAnswering && event.preventDefault());
  addEventListener("pageshow", () => {
    isAnswering = false;
    for (const notice of document.querySelectorAll("[data-draft-waiting]")) {
      notice.hidden = !onDevice.get(keyOf(notice.dataset.draftWaiting));
    }
  });

  const form = document.querySelector("[data-draft]");
  if (form && !form.querySelector("fieldset:disabled")) restore(form);
})();
