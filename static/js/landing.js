// A player's own dice land before the verdict shows. Until they have landed the stream's later events wait, since a
// damage offer, a challenge's track or the next card would give the verdict away.
(() => {
  const LANDING = 650;
  // A roll that arrives later than this after a tap was made on another device, or is part of a catch-up.
  const AFTER_TAP = 5000;
  const EVENTS = ["entry", "redraw", "gone", "reset", "resumed", "parts", "board"];
  const stillness = matchMedia("(prefers-reduced-motion: reduce)");
  const on = (name, handler) => document.addEventListener(name, handler);
  let tappedAt = -Infinity;
  let held = null;

  on("htmx:beforeSend", ({ detail }) => {
    if (detail.requestConfig.verb === "post") tappedAt = performance.now();
  });

  on("log:arriving", ({ detail: { cards: [card] } }) => {
    const isMyNewRoll = card.matches(`.roll[data-for="${document.body.dataset.seat}"]`) && !document.getElementById(card.id);
    if (!isMyNewRoll || stillness.matches || performance.now() - tappedAt > AFTER_TAP) return;
    // One tap can make many rolls, and only the first is waited for.
    tappedAt = -Infinity;
    const tone = [...card.classList].find((name) => name.startsWith("tone-"));
    card.classList.replace(tone, "tone-plain");
    card.classList.add("landing");
    held = [];
    setTimeout(land, LANDING, card, tone);
  });

  function land(card, tone) {
    card.classList.replace("tone-plain", tone);
    card.classList.remove("landing");
    const due = held;
    held = null;
    htmx.trigger(document.getElementById("log"), "log:landed", { card });
    for (const { type, detail } of due) document.body.dispatchEvent(new CustomEvent(type, { bubbles: true, detail }));
  }

  function hold(event) {
    if (!held) return;
    event.stopImmediatePropagation();
    held.push(event);
  }
  for (const name of EVENTS) addEventListener(`live:${name}`, hold, { capture: true });
})();
