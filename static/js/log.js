// The live log: cards in order, each once, and no more of them than a phone can scroll smoothly.
(() => {
  const MOST_CARDS = 120;
  const log = document.getElementById("log");
  const older = document.getElementById("older");
  const empty = document.querySelector(".log-empty");
  const cards = log.getElementsByClassName("entry");
  const on = (name, handler) => document.addEventListener(name, handler);

  async function fetchPage(before) {
    const response = await fetch(before ? `${log.dataset.url}?before=${before}` : log.dataset.url, { redirect: "error" });
    if (!response.ok) throw new Error(response.statusText);
    return Object.assign(parseHtml(await response.text()), { cursor: response.headers.get("Stream-Cursor") });
  }

  // Changes that arrive while the log is being reloaded are held, and applied afterwards.
  let held = null;
  async function reload({ resume }) {
    if (held) return;
    held = [];
    const page = await fetchPage().catch(() => null);
    if (page) {
      log.replaceChildren(page);
      activate(log);
      if (resume) log.dataset.after = page.cursor;
    }
    const arrived = held;
    held = null;
    for (const change of arrived) change();
    htmx.trigger(log, "log:reloaded");
    if (page) htmx.trigger(document.body, "live:connect");
  }

  function place(card, { reloaded = false } = {}) {
    const later = () => place(card, { reloaded: true });
    if (held) return held.push(later);
    const shown = document.getElementById(card.id);
    const next = shown ?? Array.prototype.find.call(cards, (other) => other.dataset.at < card.dataset.at);
    if (shown) {
      // The card has moved to another session, so the headings have changed.
      if (shown.dataset.session !== card.dataset.session && !reloaded) {
        reload({ resume: false });
        return held.push(later);
      }
      card.querySelector("details")?.toggleAttribute("open", Boolean(shown.querySelector("details[open]")));
      const focused = shown.contains(document.activeElement);
      shown.replaceWith(card);
      if (focused) card.querySelector("summary")?.focus({ preventScroll: true });
    } else if (!next && log.querySelector(".has-more")) {
      return; // It belongs among the older entries that are not loaded.
    } else if (next?.dataset.session === card.dataset.session || reloaded) {
      next ? next.before(card) : log.append(card);
    } else {
      // The server draws the heading of a new session.
      reload({ resume: false });
      return held.push(later);
    }
    activate(card);
  }

  function trim() {
    while (cards.length > MOST_CARDS) {
      const last = cards[cards.length - 1];
      // Don't remove cards that the viewer has scrolled down to, unless the log has grown very long.
      if (cards.length < 4 * MOST_CARDS && last.offsetParent && last.getBoundingClientRect().top < innerHeight) return;
      if (last.previousElementSibling?.matches(".session-head")) last.previousElementSibling.remove();
      last.remove();
      if (!log.querySelector(".has-more")) log.append(parseHtml('<i class="has-more" hidden></i>'));
    }
  }

  let trimming;
  on("live:entry", ({ detail }) => {
    const arrived = [...parseHtml(detail).children];
    htmx.trigger(log, "log:arriving", { cards: arrived });
    for (const card of arrived) {
      card.classList.add("fresh");
      setTimeout(() => card.classList.remove("fresh"), 2000);
      place(card);
    }
    trimming ??= setTimeout(() => ((trimming = null), trim()), 200);
    // A fix arrives as the roll's card and then a note. Point at the roll.
    htmx.trigger(log, "log:arrived", { card: arrived[0] });
  });

  // The cards of a catch-up are old news, so their dice don't tumble.
  on("live:resumed", () => {
    for (const card of document.querySelectorAll(".entry.fresh")) card.classList.remove("fresh");
  });

  on("live:redraw", ({ detail }) => {
    const card = parseHtml(detail).firstElementChild;
    forgetCopies(card.id);
    place(card);
  });
  on("live:gone", ({ detail }) => remove(`e${detail}`));

  // Remove a hidden card's text from the screen reader's announcements, and from the dialog, open or closed.
  // Without an id, do so for every card.
  function forgetCopies(id) {
    unannounce(id);
    const dialog = document.getElementById("dialog");
    if (!dialog.querySelector(id ? `[data-about~="${id}"]` : "[data-about]")) return;
    dialog.close();
    dialog.replaceChildren();
  }

  function remove(id) {
    forgetCopies(id);
    if (held) return held.push(() => remove(id));
    const card = document.getElementById(id);
    const heading = card?.previousElementSibling;
    card?.remove();
    if (heading?.matches(".session-head") && !heading.nextElementSibling?.matches(".entry")) heading.remove();
    if (!cards.length && log.querySelector(".has-more")) reload({ resume: false });
  }

  on("live:reset", () => {
    forgetCopies();
    reload({ resume: true });
  });

  function showEnds() {
    older.hidden = !log.querySelector(".has-more");
    empty.hidden = Boolean(log.querySelector(".has-more, .entry:not(.kind-sheet)"));
  }
  new MutationObserver(showEnds).observe(log, { childList: true });
  showEnds();

  older.addEventListener("click", async () => {
    const last = cards[cards.length - 1];
    const page = await fetchPage(last.id.slice(1)).catch(() => htmx.trigger(older, "htmx:sendError"));
    if (!(page instanceof DocumentFragment) || last !== cards[cards.length - 1]) return;
    const heading = page.querySelector(".session-head");
    if (heading?.dataset.session === last.dataset.session) heading.remove();
    log.querySelector(".has-more")?.remove();
    log.append(page);
    activate(log);
  });
})();
