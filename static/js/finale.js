// A big moment lies across the screen for a few seconds: the end of a challenge, or one of the party going down.
// Any tap dismisses it. The table screen runs this file, so it keeps to ES2019.
(() => {
  const FRESH = 10 * 60000; // A phone that wakes within this long still shows it.
  const SHOWN_FOR = { "tone-won": 8000, "tone-lost": 8000, "tone-down": 5000, "tone-dead": 5000 };
  // The table screen has no seat.
  const { seat } = document.body.dataset;
  const on = (name, handler) => document.addEventListener(name, handler);
  const finale = document.createElement("div");
  // Screen readers announce the cards themselves.
  finale.setAttribute("aria-hidden", "true");
  // The cards on show. One blow can fell several characters, who then share the moment.
  let cards = [];
  let timer;

  const toneOf = (card) => Object.keys(SHOWN_FOR).find((tone) => card.classList.contains(tone));
  const isFallOrRise = (card) => card.matches(".tone-down, .tone-dead, .tone-up");
  const nameOn = (card) => card.querySelector(".entry-title b").textContent;

  function draw(shown) {
    cards = shown;
    finale.textContent = "";
    if (!cards.length) return finale.remove();
    finale.className = `finale ${toneOf(cards[0])}`;
    for (const part of cards.flatMap((card) => [...card.querySelectorAll(".entry-title, .entry-text")])) {
      finale.appendChild(document.createElement("p")).textContent = part.textContent;
    }
  }
  const dismiss = () => draw([]);

  function show(card, others) {
    const isMoment = toneOf(card) && !card.matches(".voided") && Date.now() - new Date(card.dataset.at) < FRESH;
    if (!isMoment) return draw(others);
    draw([...others, card]);
    clearTimeout(timer);
    timer = setTimeout(dismiss, SHOWN_FOR[toneOf(card)]);
    if (!finale.isConnected) putOnTop(finale);
    const { vibrate, userActivation } = navigator;
    if (vibrate && userActivation && userActivation.hasBeenActive) navigator.vibrate([80, 60, 80, 60, 300]);
  }

  function notice({ type, detail }) {
    const card = parseHtml(detail).lastElementChild;
    if (!card) return;
    if (card.matches(".kind-challenge")) {
      show(card, toneOf(card) ? [] : cards.filter(isFallOrRise));
    } else if (type === "live:entry" && isFallOrRise(card) && (!seat || seat === card.dataset.for)) {
      const isReplaced = (other) => (isFallOrRise(other) ? nameOn(other) === nameOn(card) : toneOf(card));
      show(card, cards.filter((other) => !isReplaced(other)));
    }
  }
  on("live:entry", notice);
  // If a challenge's losing text had to wait for a hero point decision, the text arrives as a redrawn card.
  on("live:redraw", notice);
  on("live:gone", ({ detail }) => draw(cards.filter((card) => card.id !== `e${detail}`)));
  on("pointerdown", ({ target }) => finale.contains(target) || dismiss());
  finale.addEventListener("click", dismiss);
})();
