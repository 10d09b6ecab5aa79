// Draws the cards of one `data-group` as one card: oldest part first, in the place of the part that the list has first.
// Only their CSS order changes, so other scripts still find the list in the order of time.
// The table screen runs this file, so it keeps to ES2019.
function joinCards(list) {
  const groups = new Map();
  for (const item of list.children) {
    const key = item.dataset.group ? item.dataset.group + item.dataset.session : item;
    groups.set(key, [...(groups.get(key) || []), item]);
  }
  const roller = (card) => (card.querySelector(".entry-title b") || card).textContent;
  let order = 0;
  for (const parts of groups.values()) {
    parts.sort((one, other) => (one.dataset.at < other.dataset.at ? -1 : 1));
    parts.forEach((part, index) => {
      part.style.order = order++;
      part.classList.toggle("joins-next", index < parts.length - 1);
      part.classList.toggle("joins-previous", index > 0);
      part.classList.toggle("same-roller", index > 0 && !part.matches(".kind-condition, .tone-clue") && roller(part) === roller(parts[0]));
    });
  }
  shortenRepeatedClues(list);
}

// When several rolls earn one text, only the first card in the list spells that text out.
function shortenRepeatedClues(list) {
  const told = new Set();
  for (const text of list.querySelectorAll(".tone-clue .entry-text")) {
    const card = text.closest(".tone-clue");
    const key = card.dataset.session + text.textContent;
    card.classList.toggle("repeated", told.has(key));
    told.add(key);
  }
}

for (const list of document.querySelectorAll("#log, .card-list")) {
  new MutationObserver(() => joinCards(list)).observe(list, { childList: true });
  joinCards(list);
}
