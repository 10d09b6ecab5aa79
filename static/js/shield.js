// A tap changes what lies under the finger, so a second one must miss whatever has just arrived there.
(() => {
  const FINGER = 22;
  const on = (name, handler) => document.addEventListener(name, handler);
  let tap = null;
  let answered = null;

  // A click from the keyboard has no place.
  on("click", ({ detail, clientX, clientY }) => (tap = detail ? { x: clientX, y: clientY } : null));

  // htmx would send a second tap once the first is answered, by when the button has a new key.
  on("htmx:confirm", (event) => event.target.matches("#board [hx-post].htmx-request") && event.preventDefault());

  function shield(controls, { x, y }, ms) {
    for (const control of document.querySelectorAll(controls)) {
      const { left, right, top, bottom } = control.getBoundingClientRect();
      if (x < left - FINGER || x > right + FINGER || y < top - FINGER || y > bottom + FINGER) continue;
      control.classList.add("shielded");
      setTimeout(() => control.classList.remove("shielded"), ms);
    }
  }

  on("htmx:afterSwap", ({ detail }) => {
    if (tap && detail.target?.id === "dialog") shield("#dialog :is(button, label, summary, a)", tap, 500);
  });

  // After a move the board is drawn again, perhaps more than once, and another call can take the place.
  function shieldBoard() {
    const left = answered ? answered.until - Date.now() : 0;
    if (left > 0) shield("#board [hx-post]", answered, left);
  }
  on("board:drawn", shieldBoard);
  on("done", () => {
    answered = tap && { ...tap, until: Date.now() + 1500 };
    shieldBoard();
    if (tap) shield("#table :is(button, a, summary):not(#board [hx-post])", tap, 350);
  });
})();
