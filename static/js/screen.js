// The table screen fetches its panels again on any news. This marks the cards that are new.
(() => {
  const screen = document.getElementById("screen");
  const cards = () => [...screen.querySelectorAll(".entry")];
  const ANIMATION = 1700;
  // When each card on show arrived.
  let arrived = new Map(cards().map((card) => [card.id, 0]));

  // Nobody can scroll a TV, so a long order or many challenges are drawn smaller.
  function fit() {
    const board = screen.querySelector(".screen-board");
    for (let tenths = 10; board && tenths >= 5; tenths--) {
      for (const panel of board.children) panel.style.zoom = tenths / 10;
      if (board.scrollHeight <= board.clientHeight) break;
    }
  }
  addEventListener("resize", fit);

  screen.addEventListener("htmx:afterSettle", () => {
    fit();
    const now = Date.now();
    if (cards()[0] && !arrived.has(cards()[0].id)) {
      document.getElementById("latest").textContent = cards()[0].innerText;
    }
    arrived = new Map(cards().map((card) => [card.id, arrived.get(card.id) ?? now]));
    for (const card of cards()) {
      const age = now - arrived.get(card.id);
      if (age > ANIMATION) continue;
      // One roll can bring several fetches, so its dice go on tumbling from where they were.
      card.classList.add("fresh");
      for (const animation of card.getAnimations({ subtree: true })) animation.currentTime = age;
    }
    document.dispatchEvent(new Event("live:connect"));
  });
})();
