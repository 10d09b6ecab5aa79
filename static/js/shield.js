// Guards against double taps: a control that has just appeared under the finger, or got the focus, ignores input
// briefly.
(() => {
  const FINGER = 22;
  const AFTER_FORM = 500;
  const AFTER_MOVE = 1500;
  const AFTER_UPDATE = 400;
  const on = (name, handler) => document.addEventListener(name, handler);
  let tap = null;
  let answered = null;

  // A click from the keyboard has no position.
  on("click", ({ detail, clientX, clientY }) => (tap = detail ? { x: clientX, y: clientY } : null));

  // Enter or Space submits nothing while held down, or just after a move if the user has not moved the focus.
  const SENDERS = "button[hx-post], button[data-count], form button:not([type=button])";
  let isHeld = false;
  let hasMovedOn = true;
  let keysWaitUntil = 0;
  let leftFocused = null;
  for (const name of ["done", "board:drawn", "htmx:afterSettle"]) on(name, () => (leftFocused = document.activeElement));
  const first = (name, handler) => addEventListener(name, handler, { capture: true });
  first("keydown", ({ key, repeat }) => {
    if (key === "Enter" || key === " ") isHeld = repeat;
    else hasMovedOn = true;
  });
  first("keyup", () => (isHeld = false));
  first("input", () => (hasMovedOn = true));
  first("click", (event) => {
    const isTooSoon = !hasMovedOn && document.activeElement === leftFocused && Date.now() < keysWaitUntil;
    const isFromKeyboard = !event.detail && event.isTrusted;
    if (isFromKeyboard && (isHeld || isTooSoon) && event.target.matches(SENDERS)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      hasMovedOn = false;
      keysWaitUntil = 0;
    }
  });

  // Drop a second tap during a request. htmx would queue it, and send it with the button's new key.
  on("htmx:confirm", (event) => event.target.matches("button[hx-post].htmx-request") && event.preventDefault());

  function shield(controls, { x, y }, ms) {
    for (const control of document.querySelectorAll(controls)) {
      const { left, right, top, bottom } = control.getBoundingClientRect();
      if (x < left - FINGER || x > right + FINGER || y < top - FINGER || y > bottom + FINGER) continue;
      hold(control, ms);
    }
  }

  const timers = new WeakMap();
  function hold(control, ms) {
    const until = Date.now() + ms;
    if (timers.get(control)?.until > until) return;
    clearTimeout(timers.get(control)?.timer);
    control.classList.add("shielded");
    timers.set(control, { until, timer: setTimeout(() => control.classList.remove("shielded"), ms) });
  }

  on("htmx:afterSwap", ({ detail }) => {
    if (detail.target?.id !== "dialog") return;
    if (tap) shield("#dialog :is(button, label, summary, a)", tap, AFTER_FORM);
    else keysWaitUntil = Date.now() + AFTER_FORM;
  });

  // Opening or folding a line, or closing a dialog, can put one of the board's buttons under the finger.
  const shieldUncovered = () => tap && shield(".player-table #board [hx-post]", tap, AFTER_FORM);
  on("click", ({ target }) => target.closest(".line > summary") && shieldUncovered());
  document.getElementById("dialog").addEventListener("close", shieldUncovered);

  // After a move the board is redrawn, perhaps several times, and another call's button can land under the finger.
  function shieldBoard() {
    const left = answered ? answered.until - Date.now() : 0;
    if (left > 0) shield("#board [hx-post]", answered, left);
  }
  on("board:drawn", shieldBoard);

  // A finger may be on its way to something else, so a button that an update brings or moves waits too.
  function placesOfButtons() {
    const buttons = [...document.querySelectorAll("#board [hx-post], .dock [data-count]")];
    return buttons.map((button) => {
      const { x, y } = button.getBoundingClientRect();
      return { button, place: [button.getAttribute("hx-post"), button.value, Math.round(x), Math.round(y)].join() };
    });
  }
  let placesBefore = [];
  on("board:drawing", () => (placesBefore = placesOfButtons().map(({ place }) => place)));
  // A listener on the window runs after those on the document, which open a line and scroll to it.
  addEventListener("board:drawn", () => {
    for (const { button, place } of placesOfButtons()) if (!placesBefore.includes(place)) hold(button, AFTER_UPDATE);
  });

  on("done", () => {
    keysWaitUntil = Date.now() + AFTER_MOVE;
    answered = tap && { ...tap, until: keysWaitUntil };
    shieldBoard();
    if (tap) shield("#table :is(button, a, summary):not(#board [hx-post])", tap, 350);
  });
})();
