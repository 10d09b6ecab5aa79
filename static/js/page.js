// What every page with controls shares: storage, the menu, one-time keys and list filters.

// Activates htmx on an element that a script has added to the page.
function activate(element) {
  htmx.process(element);
  htmx.trigger(element, "htmx:load");
}

// Storage may be switched off or full. The page then works, and remembers nothing.
function storage(area) {
  const attempt = (act) => {
    try {
      return act(window[area]);
    } catch {
      return null;
    }
  };
  return {
    get: (key) => attempt((kept) => kept.getItem(key)),
    // Remove the old value first, so that it doesn't survive when there is no room for the new one.
    set: (key, value) => attempt((kept) => (kept.removeItem(key), kept.setItem(key, value))),
    remove: (key) => attempt((kept) => kept.removeItem(key)),
    keys: (prefix) => attempt(Object.keys)?.filter((key) => key.startsWith(prefix)) ?? [],
  };
}
const onDevice = storage("localStorage");

(() => {
  // On a shared browser, delete the drafts of the campaign's other members. See drafts.js.
  const { campaign, seat } = document.body.dataset;
  for (const key of onDevice.keys(`draft:${campaign}:`)) if (key.split(":")[2] !== seat) onDevice.remove(key);

  const on = (name, handler) => document.addEventListener(name, handler);

  const menuButton = document.querySelector(".menu-button");
  const isMenuOpen = () => menuButton?.getAttribute("aria-expanded") === "true";
  const showMenu = (isOpen) => menuButton?.setAttribute("aria-expanded", isOpen);
  menuButton?.addEventListener("click", () => showMenu(!isMenuOpen()));
  for (const name of ["pointerdown", "focusin"]) on(name, ({ target }) => target.closest?.(".topbar") || showMenu(false));
  addEventListener("pagehide", () => showMenu(false));
  on("keydown", ({ key }) => {
    if (key !== "Escape" || !isMenuOpen()) return;
    showMenu(false);
    menuButton.focus();
  });

  // The server says that the form's key is used up. With the new key, the form can be sent as a new request.
  on("rekey", ({ target, detail }) => {
    const key = target.closest("form")?.elements.key;
    if (key) key.value = detail.key;
  });

  // Enter in a list's search box must not send the form around it.
  on("keydown", (event) => event.key === "Enter" && event.target.dataset.filter && event.preventDefault());
  on("input", ({ target }) => {
    if (!target.dataset.filter) return;
    const wanted = target.value.trim().toLowerCase();
    for (const item of document.querySelectorAll(target.dataset.filter)) {
      // A picked choice stays in view, since the form will send it.
      const isPicked = item.control?.checked || item.querySelector("[name^=count-]")?.value > 0;
      item.hidden = !item.textContent.toLowerCase().includes(wanted) && !isPicked;
    }
  });

  // A field's error goes once that field is changed. It keeps its room, so that no control moves under the finger.
  function clearError({ target }) {
    const error = target.form?.querySelector(`#id_${CSS.escape(target.name)}_error`);
    if (!error) return;
    error.classList.add("invisible", "d-block");
    target.classList.remove("is-invalid");
    target.removeAttribute("aria-invalid");
  }
  on("change", clearError);
  // A script that restores a draft has corrected nothing.
  on("input", (event) => event.isTrusted && clearError(event));

  htmx.onLoad(showTimes);
})();
