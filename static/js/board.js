// The board: fetched again when the stream says so, without taking focus, folds or scroll position away.
(() => {
  const table = document.getElementById("table");
  const board = document.getElementById("board");
  const title = document.title;
  const isGm = document.body.matches(".is-gm");
  const on = (name, handler) => document.addEventListener(name, handler);

  // One request at a time. What is asked for meanwhile is covered by one more.
  let wanted = null;
  let busy = false;
  let pressed = false;
  const inFlight = new Set();
  async function refresh({ skills = false } = {}) {
    wanted = { skills: skills || wanted?.skills };
    if (busy) return;
    busy = true;
    while (wanted) {
      await pause(20);
      const asked = wanted;
      wanted = null;
      const html = await fetchBoard(asked);
      // A button that is replaced between press and release would swallow the tap.
      for (let waited = 0; pressed && waited < 20; waited++) await pause(50);
      // Nor would anyone hear how its request went. What was fetched may be old by then, so fetch again.
      if (inFlight.size) {
        await Promise.all(inFlight);
        wanted = { skills: asked.skills || wanted?.skills };
      } else if (html) draw(html);
      else if (document.body.dataset.live === "on") setTimeout(() => refresh(asked), 3000);
    }
    busy = false;
  }

  const pause = (ms) => new Promise((resolve) => (document.hidden ? resolve() : setTimeout(resolve, ms)));

  async function fetchBoard({ skills }) {
    try {
      const options = { redirect: "error", signal: AbortSignal.timeout(10_000) };
      const response = await fetch(table.dataset.board + (skills ? "&skills" : ""), options);
      return response.ok ? await response.text() : null;
    } catch {
      return null;
    }
  }

  function draw(html) {
    const folds = [...table.querySelectorAll("details[id]")].map(({ id, open }) => ({ id, open }));
    const focused = table.contains(document.activeElement);
    htmx.swap(board, html, { swapStyle: "none", settleDelay: 0 });
    for (const { id, open } of folds) document.getElementById(id)?.toggleAttribute("open", open);
    dropDeclined();
    if (focused) refocus();
    noticeAsks();
    htmx.trigger(board, "board:drawn");
  }

  // Focus goes back to the control that had it. If that is gone, the next Tab leads to whatever is pending.
  let place = null;
  function refocus() {
    const lost = () => document.activeElement === document.body || document.activeElement.closest("dialog:not([open])");
    if (lost() && place) table.querySelector(place)?.focus({ preventScroll: true });
    if (lost()) board.focus({ preventScroll: true });
  }
  table.addEventListener("focusin", ({ target }) => (place = placeOf(target)));
  document.getElementById("dialog").addEventListener("close", refocus);

  // A selector that finds the same control after the board is drawn again.
  function placeOf(control) {
    if (control.matches("summary")) return control.parentElement.id && `#${control.parentElement.id} > summary`;
    const name = ["id", "aria-label", "hx-post", "hx-get", "href"].find((each) => control.hasAttribute(each));
    return name && `[${name}="${CSS.escape(control.getAttribute(name))}"]`;
  }

  // A new call comes to the top, changes the tab's title and vibrates.
  let known = null;
  function noticeAsks() {
    const asks = isGm ? [] : [...board.querySelectorAll("[data-ask]")];
    const fresh = asks.find((ask) => known && !known.has(ask.dataset.ask));
    known = new Set(asks.map((ask) => ask.dataset.ask));
    const urgent = asks.find((ask) => !("standing" in ask.dataset));
    document.title = urgent ? `● Roll ${urgent.dataset.title}! · ${title}` : title;
    if (!fresh) return;
    if (fresh.closest(".ask")) htmx.trigger(board, "board:asked");
    fresh.closest(".panel").classList.add("arriving");
    fresh.closest(".panel").scrollIntoView({ block: "nearest" });
    document.getElementById("announcer").textContent = `The GM calls for ${fresh.dataset.title}`;
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 60, 120]);
  }

  // An offer that is turned down stays away from this tab. The roll's own page still has it.
  function dropDeclined() {
    for (const button of board.querySelectorAll("[data-decline]")) {
      if (sessionStorage.getItem(`declined-${button.dataset.decline}`)) button.closest(".offer").remove();
    }
  }
  on("click", ({ target }) => {
    if (!target.dataset.decline) return;
    sessionStorage.setItem(`declined-${target.dataset.decline}`, "yes");
    dropDeclined();
    board.focus({ preventScroll: true });
    htmx.trigger(board, "board:drawn");
  });

  table.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
    const ended = new Promise((resolve) => xhr.addEventListener("loadend", resolve)).then(() => inFlight.delete(ended));
    inFlight.add(ended);
  });
  on("pointerdown", ({ target }) => (pressed = table.contains(target)));
  for (const name of ["pointerup", "pointercancel"]) on(name, () => setTimeout(() => (pressed = false), 30));

  on("live:board", () => refresh());
  on("live:sheet", () => refresh({ skills: true }));
  on("live:resumed", ({ detail }) => refresh({ skills: !detail.first }));
  for (const name of ["done", "counted"]) on(name, () => refresh());
  // A refusal often means that the board is out of date.
  on("htmx:responseError", () => refresh());

  dropDeclined();
  noticeAsks();
})();
