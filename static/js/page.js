// What every page with controls shares: the menu, the dialog, error messages, steppers and list filters.

// Makes an element that a script has put on the page work as if htmx had.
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
    // Where there is no room, no older value stays in its place.
    set: (key, value) => attempt((kept) => (kept.removeItem(key), kept.setItem(key, value))),
    remove: (key) => attempt((kept) => kept.removeItem(key)),
    keys: (prefix) => attempt(Object.keys)?.filter((key) => key.startsWith(prefix)) ?? [],
  };
}
const onDevice = storage("localStorage");

(() => {
  // On a shared browser, nobody inherits what another of the table had typed: see drafts.js.
  const { campaign, seat } = document.body.dataset;
  for (const key of onDevice.keys(`draft:${campaign}:`)) if (key.split(":")[2] !== seat) onDevice.remove(key);

  const dialog = document.getElementById("dialog");
  const toast = document.getElementById("toast");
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

  let toastTimer;
  function say(message) {
    toast.hidden = false;
    putOnTop(toast);
    toast.textContent = message;
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => (toast.hidden = true), 7000);
  }

  // It may lie over the very button to try again.
  toast.addEventListener("click", () => (toast.hidden = true));

  on("htmx:responseError", ({ detail: { xhr } }) => {
    const plain = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    say(plain ? xhr.responseText : "That didn't work. Try again in a moment.");
  });
  // An earlier "No answer" would lie over the answer.
  let isUnanswered = false;
  on("htmx:beforeOnLoad", () => {
    if (isUnanswered) toast.hidden = true;
    isUnanswered = false;
  });
  for (const failure of ["htmx:sendError", "htmx:timeout"]) {
    on(failure, ({ detail }) => {
      if (detail.elt.closest("[data-background]") !== detail.elt) {
        say("No answer from the server. Try again: nothing is ever done twice.");
        isUnanswered = true;
      }
    });
  }

  on("htmx:afterSwap", ({ detail }) => {
    if (detail.target !== dialog) return;
    // The title has the focus, unless a field asks for it.
    if (dialog.querySelector("form [name][autofocus]")) dialog.querySelector("#dialog-title").autofocus = false;
    if (!dialog.open) {
      dialog.showModal();
      // It would open as far down as the form before was left.
      dialog.scrollTop = 0;
    }
    if (!toast.hidden) putOnTop(toast);
    dialog.querySelector(".field-error, .is-invalid, .alert")?.scrollIntoView({ block: "center" });
  });
  on("done", ({ detail }) => {
    dialog.close();
    toast.hidden = true;
    if (detail.notice) say(detail.notice);
  });
  on("counted", ({ detail }) => detail.notice && say(detail.notice));
  // The form's key is used up. With a new one, what is in the form can be sent as something new.
  on("rekey", ({ target, detail }) => {
    const key = target.closest("form")?.elements.key;
    if (key) key.value = detail.key;
  });

  on("click", ({ target }) => {
    if (target.closest("[data-close]")) dialog.close();
    const step = target.closest("[data-step]");
    if (step) {
      const input = step.parentElement.querySelector("input");
      // An empty field counts on from the choice that it would replace.
      const from = input.dataset.replaces && input.form.elements[input.dataset.replaces].value;
      if (from && !input.value) input.value = from;
      input.stepUp(Number(step.dataset.step));
      for (const name of ["input", "change"]) input.dispatchEvent(new Event(name, { bubbles: true }));
    }
  });

  // A sheet says what being untrained costs only beside a level of 0.
  on("input", ({ target }) => {
    const note = target.closest(".number")?.querySelector(".at-zero");
    if (note) note.hidden = Number(target.value) !== 0;
  });

  // Enter in a list's search box must not send the form around it.
  on("keydown", (event) => event.key === "Enter" && event.target.dataset.filter && event.preventDefault());
  on("input", ({ target }) => {
    if (!target.dataset.filter) return;
    const wanted = target.value.trim().toLowerCase();
    for (const item of document.querySelectorAll(target.dataset.filter)) {
      item.hidden = !item.textContent.toLowerCase().includes(wanted);
    }
  });

  htmx.onLoad(showTimes);
})();
