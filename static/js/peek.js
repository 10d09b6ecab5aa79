// When a new card lands out of sight (on another tab, or above the scrolled log), show it briefly at the bottom.
(() => {
  const latest = document.getElementById("latest");
  const column = document.querySelector(".log-column");
  const on = (name, handler) => document.addEventListener(name, handler);
  let peeked, peekTimer, unpeekTimer;

  function peek() {
    peekTimer = null;
    latest.replaceChildren();
    if (!peeked?.isConnected) return;
    const [card, view] = [peeked.querySelector("summary") ?? peeked, column].map((each) => each.getBoundingClientRect());
    if (card.height && card.top >= view.top && card.bottom <= view.bottom + 8) return;
    latest.append(peeked.cloneNode(true));
    latest.firstChild.removeAttribute("id");
    latest.querySelector("details")?.removeAttribute("open");
    if (peeked.dataset.peeked) latest.firstChild.classList.remove("fresh");
    peeked.dataset.peeked = "yes";
  }

  function unpeek() {
    peeked = null;
    peek();
  }

  on("log:arrived", ({ detail: { card } }) => {
    // A new round, a scene's text or a changed sheet shows on the board.
    peeked = card.matches(".kind-round, .kind-scene, .kind-sheet") ? null : card;
    peekTimer ??= setTimeout(peek, 120);
    clearTimeout(unpeekTimer);
    unpeekTimer = setTimeout(unpeek, 8000);
  });
  for (const name of ["log:reloaded", "board:drawn"]) on(name, peek);
  on("click", ({ target }) => target.closest("button[data-tab]") && setTimeout(peek));
  // Remove the copy too when a card is hidden or changed.
  for (const name of ["live:redraw", "live:gone", "live:reset"]) on(name, unpeek);
})();
