// On a player's pages away from the table, the top bar's link to the table says what is asked of them.
// The link is always there and always in view, so an ask covers no control and moves nothing.
(() => {
  const link = document.querySelector(".brand");
  const dialog = document.getElementById("dialog");
  const on = (name, handler) => document.addEventListener(name, handler);
  const [campaignName] = link.children;
  const title = document.title;
  const [label, others] = parseHtml("<span dir=auto></span><small></small>").children;
  // An open dialog shuts the top bar off, so a copy of the link lies over the dialog's title.
  const inDialog = link.cloneNode();

  // The board's parts, by id. A part holds an ask, or is empty.
  const parts = new Map();

  function take(html) {
    for (const part of parseHtml(html).children) {
      if ("gone" in part.dataset) parts.delete(part.id);
      else parts.set(part.id, part);
    }
    announceNew(draw());
  }

  // Show the ask that the table puts first, and count the rest. Return all of the asks.
  function draw() {
    const ordered = [...parts.values()].sort((one, other) => (one.dataset.order < other.dataset.order ? 1 : -1));
    const asks = ordered.map((part) => part.querySelector("[data-ask]")).filter(Boolean);
    const isAsked = asks.length > 0;
    label.textContent = asks[0]?.textContent;
    others.textContent = asks.length > 1 ? ` and ${asks.length - 1} more` : "";
    link.replaceChildren(...(isAsked ? [label, others] : [campaignName]));
    link.classList.toggle("asking", isAsked);
    document.title = isAsked ? `● ${label.textContent}! · ${title}` : title;

    inDialog.className = link.className;
    inDialog.replaceChildren(...link.cloneNode(true).children);
    if (!isAsked) inDialog.remove();
    else if (!inDialog.isConnected) dialog.querySelector("#dialog-title")?.after(inDialog);
    return asks;
  }

  // The tab remembers what it has announced, so that neither the next page nor a reconnection repeats it.
  const inTab = storage("sessionStorage");
  const key = `announced:${document.body.dataset.seat}`;
  let announced = [];

  function announceNew(asks) {
    const known = inTab.get(key)?.split(" ") ?? announced;
    const fresh = asks.filter(({ dataset }) => !known.includes(dataset.ask));
    announced = asks.map(({ dataset }) => dataset.ask);
    inTab.set(key, announced.join(" "));
    if (!fresh.length) return;
    const alert = parseHtml('<p class="visually-hidden" role="alert"></p>').firstChild;
    alert.textContent = `At the table: ${fresh.map((ask) => ask.textContent).join(". ")}`;
    (dialog.open ? dialog : document.body).append(alert);
    setTimeout(() => alert.remove(), 10000);
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 60, 120]);
  }

  function clear() {
    parts.clear();
    draw();
  }

  on("live:board", ({ detail }) => (parts.clear(), take(detail)));
  on("live:parts", ({ detail }) => take(detail));
  on("htmx:afterSwap", draw);
  // Back may show the page as it was left, before its stream has said that the ask was answered.
  addEventListener("pagehide", clear);
  // The player has lost their seat. Reloading would throw away what they typed.
  on("live:reload", (event) => (event.preventDefault(), clear()));

  let isTyped = false;
  on("input", ({ target }) => (isTyped ||= Boolean(target.form) && !dialog.contains(target)));

  // Whether leaving would lose anything. A refused form holds typed text too, and drafts.js stores a sheet's.
  function holdsUnsavedInput() {
    if (dialog.open && dialog.querySelector("form")) return true;
    const path = document.querySelector("[data-draft]")?.dataset.draft;
    if (path && onDevice.keys("draft:").some((draft) => draft.endsWith(path))) return false;
    return isTyped || Boolean(document.querySelector("main [aria-invalid]"));
  }

  // A page with unsaved input stays open behind a new tab. way-back.js reads the address's fragment.
  on("click", (event) => {
    if (!event.target.closest(".brand.asking") || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const wayBack = new URLSearchParams({ back: location.pathname + location.search, to: title.split(" · ")[0] });
    const table = `${link.href}#${wayBack}`;
    if (holdsUnsavedInput()) return open(`${table}&behind`);
    htmx.trigger(document.body, "ask:followed");
    location.assign(table);
  });
})();
