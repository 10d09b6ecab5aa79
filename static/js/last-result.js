// While the newest result's card is out of a player's view, a copy of it on one line stays in view.
(() => {
  const RESULTS = ".roll, .kind-check, .kind-free, .kind-contest, .tone-clue, .tone-won, .tone-lost";
  // A save that an NPC made by itself. Its spell's card is the result.
  const UNATTENDED = ".roll.kind-check:not([data-for])";
  // The line shows no date, so a result from an earlier evening would pass for tonight's.
  const OLDEST_MS = 12 * 60 * 60 * 1000;
  const log = document.getElementById("log");
  const line = document.getElementById("last-result");
  let card;
  let isInView = true;

  function draw() {
    line.replaceChildren();
    if (!card || isInView || Date.now() - Date.parse(card.querySelector("time").dateTime) > OLDEST_MS) return;
    const copy = Object.assign(document.createElement("div"), { className: card.className });
    copy.classList.remove("fresh");
    const pieces = card.querySelectorAll(card.matches(".roll") ? ".entry-head, .entry-roll" : ".entry-head, .entry-text");
    copy.append(...[...pieces].map((piece) => piece.cloneNode(true)));
    line.append(copy);
  }

  // The margin is the room that the line itself takes at the foot of a page that scrolls as one.
  const watcher = new IntersectionObserver(
    (changes) => {
      isInView = changes.at(-1).intersectionRatio >= 0.95;
      draw();
    },
    { threshold: 0.95, rootMargin: "0px 0px -32px" },
  );

  function findCard() {
    const newest = [...log.querySelectorAll(RESULTS)].find((each) => !each.matches(UNATTENDED));
    if (newest === card) return;
    card = newest;
    watcher.disconnect();
    if (card) watcher.observe(card.querySelector("summary, .tone-clue .entry-text") ?? card);
    draw();
  }
  new MutationObserver(findCard).observe(log, { childList: true });
  document.addEventListener("log:landed", draw);
  line.addEventListener("click", () => card.scrollIntoView({ block: "center" }));
  findCard();
})();
