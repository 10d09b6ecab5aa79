// The end of a challenge fills the screen for a moment. Taps pass through to the page below.
// The table screen runs this file, so it keeps to ES2019.
(() => {
  const FRESH = 10 * 60000; // A phone that wakes within this long still shows it.
  const SHOWN_FOR = 8000;
  let finale = null;
  const dismiss = () => finale && finale.remove();

  function show({ detail }) {
    const card = [...parseHtml(detail).children].pop();
    if (!card || !card.matches(".kind-challenge")) return;
    dismiss();
    if (!card.matches(".tone-won, .tone-lost") || card.matches(".voided")) return;
    if (Date.now() - new Date(card.dataset.at) > FRESH) return;
    finale = document.createElement("div");
    finale.className = `finale ${card.matches(".tone-won") ? "tone-won" : "tone-lost"}`;
    // Screen readers announce the card itself.
    finale.setAttribute("aria-hidden", "true");
    for (const part of card.querySelectorAll(".entry-title, .entry-text")) {
      finale.appendChild(document.createElement("p")).textContent = part.textContent;
    }
    setTimeout((shown) => shown.remove(), SHOWN_FOR, finale);
    putOnTop(finale);
    const { vibrate, userActivation } = navigator;
    if (vibrate && userActivation && userActivation.hasBeenActive) navigator.vibrate([80, 60, 80, 60, 300]);
  }
  document.addEventListener("live:entry", show);
  // If a challenge's losing text had to wait for a hero point decision, the text arrives as a redrawn card.
  document.addEventListener("live:redraw", show);
  document.addEventListener("pointerdown", dismiss);
})();
