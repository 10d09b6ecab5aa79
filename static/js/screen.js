// The table screen fetches its panels again on every live event. Like its other scripts, this keeps to ES2019.
(() => {
  const screen = document.getElementById("screen");
  const cards = () => [...screen.querySelectorAll(".entry")];
  const ANIMATION = 1700;
  // When each card on show arrived.
  let arrived = new Map(cards().map((card) => [card.id, 0]));

  function arrange() {
    screen.querySelectorAll(".screen-rolls").forEach((rolls) => joinCards(rolls));
    fitScreen();
  }

  // Announce the newest card to screen readers, and clear the announcement if that card is hidden or changed.
  const latest = document.getElementById("latest");
  let announced = null;
  function announce() {
    const [newest] = cards();
    if (newest && !arrived.has(newest.id)) {
      announced = { id: newest.id, words: newest.textContent };
      latest.textContent = newest.innerText;
    } else if (announced && !cards().some((card) => card.id === announced.id && card.textContent === announced.words)) {
      announced = null;
      latest.textContent = "";
    }
  }

  // Marks the cards that are new.
  function show() {
    showTimes(screen);
    arrange();
    announce();
    const now = Date.now();
    arrived = new Map(cards().map((card) => [card.id, arrived.has(card.id) ? arrived.get(card.id) : now]));
    for (const card of cards()) {
      const age = now - arrived.get(card.id);
      if (age > ANIMATION) continue;
      // One roll can cause several fetches, so resume the dice's animation instead of restarting it.
      card.classList.add("fresh");
      if (card.getAnimations) for (const each of card.getAnimations({ subtree: true })) each.currentTime = age;
    }
  }

  async function fetchPanels() {
    const patience = new AbortController();
    setTimeout(() => patience.abort(), 15000);
    const response = await fetch(`${location.pathname}?panels`, { signal: patience.signal });
    if (!response.ok) return;
    const html = await response.text();
    const oldPicture = screen.querySelector(".screen-scene > img");
    screen.innerHTML = html;
    // The same picture keeps its element, so that it doesn't blink at every roll.
    const picture = screen.querySelector(".screen-scene > img");
    if (picture && oldPicture && oldPicture.naturalWidth && picture.src === oldPicture.src) picture.replaceWith(oldPicture);
    show();
    document.dispatchEvent(new Event("live:connect"));
  }

  // One fetch at a time, and one more after it if news came meanwhile.
  let wanted = 0;
  async function refresh() {
    if (wanted++) return;
    while (wanted) {
      wanted = 1;
      // Ignore failures: the stream reports a lost connection, and triggers a refresh when it is back.
      await fetchPanels().catch(() => {});
      wanted--;
    }
  }
  for (const news of ["entry", "redraw", "gone", "nudge", "reset", "resumed"]) {
    document.addEventListener(`live:${news}`, refresh);
  }
  // A hidden card or scene goes at once, in case the fetch fails.
  document.addEventListener("live:gone", ({ detail }) => {
    const gone = document.getElementById(`e${detail}`);
    if (gone) gone.remove();
    arrange();
    announce();
  });
  setInterval(refresh, 60000);
  show();
})();
