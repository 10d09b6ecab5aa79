// Tells a screen reader each card, call and turn once. Every message is a new line of the page's live region, so that
// none overwrites another, and the same words can be said twice.
const { announce, unannounce } = (() => {
  // Messages that come together are said together.
  const GATHERING = 150;
  const KEPT_FOR = 30000;
  // Of a crowd's rolls or a catch-up, only the newest cards are read out.
  const MOST_CARDS = 5;
  const region = document.getElementById("announcer");
  const dialog = document.getElementById("dialog");
  let waiting = [];
  let timer = null;

  // `cardId` names the card that the words come from, if any.
  function announce(words, cardId = "") {
    waiting.push({ words, cardId });
    saySoon();
  }

  // Takes back what was said of a card, or of every card.
  function unannounce(id) {
    const isMeant = ({ cardId }) => cardId && (!id || cardId === id);
    waiting = waiting.filter((message) => !isMeant(message));
    for (const line of [...region.children]) if (isMeant(line.dataset)) line.remove();
  }

  function saySoon() {
    timer ??= setTimeout(sayWaiting, GATHERING);
  }
  // The page behind an open dialog is inert, so a screen reader would miss the words.
  dialog.addEventListener("close", saySoon);

  function sayWaiting() {
    timer = null;
    if (dialog.open) return;
    const skipped = waiting.filter(({ cardId }) => cardId).slice(0, -MOST_CARDS);
    if (skipped.length) addLine({ words: `${skipped.length} more in the log`, cardId: "" });
    for (const message of waiting.splice(0)) if (!skipped.includes(message)) addLine(message);
  }

  function addLine({ words, cardId }) {
    const line = Object.assign(document.createElement("p"), { textContent: words });
    line.dataset.cardId = cardId;
    region.append(line);
    setTimeout(() => line.remove(), KEPT_FOR);
  }

  const PARTS = ".entry-title, .kind-round .entry-text bdi, :not(.kind-round) > .entry-text, .total, .verdict b";
  const partsOf = (card) =>
    [...card.querySelectorAll(PARTS)].map((part) => part.textContent.replace(/\s+/g, " ").replace(/ · ?$/, "").trim());

  // A fix arrives as the roll's card and then its news, and only the news is said. A round's card arrives again with
  // each initiative roll, and only the part that is new is said.
  document.addEventListener("log:arriving", ({ detail: { cards } }) => {
    const card = cards.at(-1);
    const shown = document.getElementById(card.id);
    const known = shown ? partsOf(shown) : [];
    const words = partsOf(card).filter((part) => part && !known.includes(part));
    if (words.length) announce(words.join(", "), card.id);
  });

  return { announce, unannounce };
})();
