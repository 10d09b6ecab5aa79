// Marks where a returning viewer left off in the log. The device stores the newest card that it has shown.
(() => {
  // Within this many cards of the top, the mark needs no button to jump to it.
  const NEAR = 5;
  // Beyond this many cards, the jump opens History instead.
  const FARTHEST = 300;
  const log = document.getElementById("log");
  const cards = log.getElementsByClassName("entry");
  const on = (name, handler) => document.addEventListener(name, handler);
  const key = `left-off:${document.body.dataset.seat}`;
  const stored = () => JSON.parse(onDevice.get(key));
  const [line, jump] = parseHtml(
    '<p class="left-off" tabindex="-1">You left off here</p><button class="btn w-100 mb-2">Go to where you left off ↓</button>',
  ).children;

  // `left` holds the stored card until the stream catches up. It becomes the `mark` if newer cards arrived.
  let left, mark, offersJump, seeking;

  function comeBack() {
    if (document.hidden) return;
    [left, mark, seeking] = [stored(), null, false];
    jump.remove();
    notice();
  }

  function notice() {
    if (left && cards[0]?.dataset.at > left.at) [mark, left, offersJump] = [left, null, true];
    draw();
  }

  function draw() {
    const at = cards[0]?.dataset.at;
    if (at && !document.hidden && !(stored()?.at >= at)) {
      onDevice.set(key, JSON.stringify({ at, id: cards[0].id.slice(1) }));
    }
    const place = mark ? [...cards].findIndex((card) => card.dataset.at <= mark.at) : 0;
    if (place > 0) {
      let below = cards[place];
      while (below.previousElementSibling.matches("h2, h3")) below = below.previousElementSibling;
      if (line.nextElementSibling !== below) below.before(line);
    } else line.remove();

    const isUnloaded = place < 0 && cards.length && log.querySelector(".has-more");
    if (!offersJump || !(isUnloaded || place > NEAR)) jump.remove();
    else if (!jump.isConnected) cards[0].after(jump);
    if (seeking) seek(isUnloaded);
  }

  async function seek(isUnloaded) {
    if (isUnloaded && cards.length < FARTHEST) return document.getElementById("older").click();
    seeking = false;
    if (isUnloaded) {
      // The marked card may have been hidden or deleted since.
      const { ok } = await fetch(`${log.dataset.url}?before=${mark.id}`);
      return location.assign(log.dataset.history + (ok ? `?after=${mark.id}` : `?since=${mark.at.slice(0, 10)}`));
    }
    offersJump = false;
    jump.remove();
    line.focus({ preventScroll: true });
    // The line has its place only once joined.js has ordered the cards that were just loaded.
    requestAnimationFrame(() => line.scrollIntoView({ block: "center" }));
  }

  jump.addEventListener("click", () => ((seeking = true), draw()));
  on("htmx:sendError", () => (seeking = false));
  on("visibilitychange", comeBack);
  on("live:resumed", () => (notice(), (left = null)));
  // If no catch-up ends soon after this card, the card arrived live and the viewer saw it.
  on("live:entry", () => {
    const waiting = left;
    setTimeout(() => left === waiting && (left = null), 2000);
  });
  // Remove these first, because log.js looks at a card's neighbours when it removes the card.
  document.addEventListener("live:gone", () => (line.remove(), jump.remove()), { capture: true });
  new MutationObserver(draw).observe(log, { childList: true });
  comeBack();
})();
