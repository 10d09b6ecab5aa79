// Puts the board's parts in place as the stream sends them, and preserves focus, open folds, ticks and scrolling.
(() => {
  const table = document.getElementById("table");
  const board = document.getElementById("board");
  const title = document.title;
  const isGm = document.body.matches(".is-gm");
  const on = (name, handler) => document.addEventListener(name, handler);

  // Changes wait while a button is pressed, since replacing the button would lose the tap. They also wait during a
  // request from the table, since a replaced element would miss the response's events.
  const changes = [];
  const inFlight = new Set();
  let pressedAt = 0;
  async function change(apply) {
    if (changes.push(apply) > 1) return;
    while (inFlight.size || Date.now() - pressedAt < 1000) await new Promise((resolve) => setTimeout(resolve, 15));
    draw(changes.splice(0));
  }

  function draw(due) {
    htmx.trigger(board, "board:drawing");
    const folds = [...table.querySelectorAll("details[id]")].map(({ id, open }) => ({ id, open }));
    const focused = table.contains(document.activeElement);
    const picked = [...board.querySelectorAll("[data-keep]:checked")].map(({ dataset }) => dataset.keep);
    for (const apply of due) apply();
    for (const input of board.querySelectorAll("[data-keep]")) input.checked ||= picked.includes(input.dataset.keep);
    for (const { id, open } of folds) document.getElementById(id)?.toggleAttribute("open", open);
    dropDeclined();
    // "Last time" names what is pending only while the board has its panel.
    for (const line of table.querySelectorAll("[data-while]")) line.hidden = !document.getElementById(line.dataset.while);
    if (focused) refocus();
    noticeAsks();
    htmx.trigger(board, "board:drawn");
  }

  const parse = (html) => [...parseHtml(html).children];

  // The HTML of each shown part as the server sent it, without its one-time keys.
  const sent = new WeakMap();
  const KEYS = /&quot;key&quot;: &quot;\w+/g;

  function put(part) {
    const shown = document.getElementById(part.id);
    const html = part.outerHTML.replace(KEYS, "");
    if ("gone" in part.dataset) return shown?.remove();
    if (shown && sent.get(shown) === html) return;
    sent.set(part, html);
    if (part.dataset.slot) {
      const slot = document.getElementById(part.dataset.slot);
      shown?.remove();
      slot.insertBefore(part, [...slot.children].find((other) => other.dataset.order < part.dataset.order));
    } else if (shown) {
      // Only a piece of a part is replaced, so the part's remembered HTML is out of date.
      sent.delete(shown.closest(".part"));
      shown.replaceWith(part);
    }
    activate(part);
  }

  function placeAll(parts) {
    const ids = new Set(parts.map(({ id }) => id));
    for (const part of table.querySelectorAll(".part")) if (!ids.has(part.id)) part.remove();
    parts.forEach(put);
  }

  // Focus returns to the control that had it. If that control is gone, the board gets the focus.
  let focusAt = null;
  function refocus() {
    const lost = () => document.activeElement === document.body || document.activeElement.closest("dialog:not([open])");
    if (lost() && focusAt) table.querySelector(focusAt)?.focus({ preventScroll: true });
    if (lost()) board.focus({ preventScroll: true });
  }
  table.addEventListener("focusin", ({ target }) => (focusAt = placeOf(target)));
  document.getElementById("dialog").addEventListener("close", refocus);

  // A selector that finds the same control after the board is drawn again.
  function placeOf(control) {
    if (control.matches("summary")) return control.parentElement.id && `#${control.parentElement.id} > summary`;
    const name = ["id", "aria-label", "hx-post", "hx-get", "href"].find((each) => control.hasAttribute(each));
    return name && `[${name}="${CSS.escape(control.getAttribute(name))}"]`;
  }

  // A challenge is a standing ask. Its card has already said that it has begun.
  const wordsFor = (ask) => ask.cue ?? ("standing" in ask ? `Your move in ${ask.title}` : `The GM calls for ${ask.title}`);

  // A new call comes to the top, changes the tab's title and vibrates.
  let known = null;
  function noticeAsks() {
    const asks = isGm ? [] : [...board.querySelectorAll("[data-ask]")];
    const fresh = asks.find((ask) => known && !known.has(ask.dataset.ask));
    known = new Set(asks.map((ask) => ask.dataset.ask));
    const urgent = asks.find((ask) => !("standing" in ask.dataset));
    const cue = urgent && (urgent.dataset.cue ?? `Roll ${urgent.dataset.title}`);
    document.title = cue ? `● ${cue}! · ${title}` : title;
    if (!fresh) return;
    fresh.closest(".panel").classList.add("arriving");
    fresh.closest(".panel").scrollIntoView({ block: "nearest" });
    // Over an open dialog, the banner of interruption.js is the announcement.
    const hasBanner = document.getElementById("dialog").open && fresh.closest(".ask");
    if (!hasBanner) announce(wordsFor(fresh.dataset));
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 60, 120]);
  }

  // A declined offer stays hidden in this tab. The roll's own page still shows the offer.
  const inTab = storage("sessionStorage");
  function dropDeclined() {
    for (const button of board.querySelectorAll("[data-decline]")) {
      if (inTab.get(`declined-${button.dataset.decline}`)) button.closest(".offer").remove();
    }
  }
  on("click", ({ target }) => {
    if (!target.dataset.decline) return;
    inTab.set(`declined-${target.dataset.decline}`, "yes");
    target.closest(".offer").remove();
    board.focus({ preventScroll: true });
    htmx.trigger(board, "board:drawn");
  });

  table.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr } }) => {
    if (elt.matches("[data-background]")) return;
    const ended = new Promise((resolve) => xhr.addEventListener("loadend", resolve)).then(() => inFlight.delete(ended));
    inFlight.add(ended);
  });
  on("pointerdown", ({ target }) => (pressedAt = table.contains(target) ? Date.now() : 0));
  for (const name of ["pointerup", "pointercancel"]) on(name, () => setTimeout(() => (pressedAt = 0), 30));

  // The server doesn't resend a part that a move left unchanged, so the part's used key is replaced here.
  function replaceKey(used) {
    for (const holder of used ? table.querySelectorAll(`[hx-vals*="${CSS.escape(used)}"]`) : []) {
      holder.setAttribute("hx-vals", holder.getAttribute("hx-vals").replace(used, newKey()));
    }
  }
  on("tap:proved", ({ detail }) => replaceKey(detail.key));
  on("htmx:beforeOnLoad", ({ detail: { xhr, requestConfig } }) => {
    if ([204, 409].includes(xhr.status)) replaceKey(requestConfig.parameters.key);
  });

  on("live:parts", ({ detail }) => change(() => parse(detail).forEach(put)));
  on("live:board", ({ detail }) => change(() => placeAll(parse(detail))));

  dropDeclined();
  noticeAsks();
})();
