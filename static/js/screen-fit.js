// Nobody can scroll a TV, and smaller text can't be read from across a room. So the table screen leaves out what
// matters least and counts it, and shows a long scene a page at a time. This file keeps to ES2019.
const fitScreen = (() => {
  // A scene is left out if its text would get fewer lines than this.
  const FEWEST_LINES = 3;
  // A page of a scene stays for as long as it takes to read aloud.
  const MILLISECONDS_PER_CHARACTER = 70;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const overflows = (box) => box.scrollHeight > box.clientHeight + 1;
  const lineHeight = (text) => parseFloat(getComputedStyle(text).lineHeight);

  function say(sign, words) {
    const line = document.querySelector(`[data-more="${sign}"]`);
    line.textContent = words;
    line.hidden = !words;
  }

  // Lines are left out from the top until one is left above the marker, and then from the bottom.
  function fitOrder(box) {
    const lines = [...box.querySelectorAll("li")];
    const marker = lines.indexOf(box.querySelector("[aria-current]") || box.querySelector(".waiting"));
    let [start, end] = [0, lines.length];
    for (;;) {
      lines.forEach((line, index) => (line.hidden = index < start || index >= end));
      say("earlier", start ? `↑ ${start} earlier` : "");
      say("later", end < lines.length ? `↓ ${lines.length - end} more` : "");
      if (!overflows(box) || end - start <= 1) return;
      if (start < marker - 1 || end === marker + 1) start++;
      else end--;
    }
  }

  // The scene gives way first, then the details, then whole panels: the last of whichever kind has more in view.
  function fitBoard(board) {
    const [calls, challenges] = [all(".screen-call"), all(".screen-challenge")];
    const challengeCount = challenges.length;
    const more = (count, noun) => count && `${count} more ${noun}${count > 1 ? "s" : ""}`;
    function countTheRest() {
      const rest = [more(board.dataset.calls - calls.length, "call"), more(challengeCount - challenges.length, "challenge")];
      say("pending", rest.some(Boolean) ? `And ${rest.filter(Boolean).join(" and ")}` : "");
    }
    for (const panel of [...calls, ...challenges]) panel.hidden = false;
    for (const scene of all(".screen-scene")) scene.hidden = true;
    board.classList.remove("without-story", "terse");
    countTheRest();
    for (const saving of ["without-story", "terse"]) board.classList.toggle(saving, overflows(board));
    while (overflows(board) && calls.length + challenges.length > 1) {
      (calls.length > challenges.length ? calls : challenges).pop().hidden = true;
      countTheRest();
    }
  }

  // The scene shows whole, or in pages, or as its picture alone, or only as a title in the screen's heading.
  function fitScene(scene) {
    const text = scene.querySelector(".prose");
    scene.hidden = false;
    if (text) fitText(text);
    const isCramped = text && text.matches(".paged") && text.clientHeight < FEWEST_LINES * lineHeight(text);
    if (isCramped && scene.querySelector("img")) {
      text.hidden = true;
      say("pages", "");
    }
    scene.hidden = (isCramped && !text.hidden) || overflows(scene) || overflows(scene.parentElement);
    if (scene.hidden) say("scene", scene.querySelector("h2").textContent);
  }

  function fitText(text) {
    text.hidden = false;
    text.classList.remove("paged");
    text.style.height = "";
    say("pages", "");
    if (!overflows(text)) return;
    // The sign takes its room before the pages are measured.
    say("pages", "Page 1");
    text.style.height = `${text.clientHeight}px`;
    text.classList.add("paged");
  }

  // Every roll draws the screen again, so the place in the scene is kept here.
  let reading = { sceneId: null, since: 0 };
  function turnPage() {
    const text = document.querySelector(".screen-scene .paged");
    if (!text || text.hidden || text.parentElement.hidden) return;
    const sceneId = text.parentElement.id;
    if (sceneId !== reading.sceneId) reading = { sceneId, since: Date.now() };
    const { width } = text.getBoundingClientRect();
    const pages = Math.round(text.scrollWidth / width);
    const duration = Math.max(text.textContent.length * MILLISECONDS_PER_CHARACTER, pages * 8000);
    const page = Math.floor((((Date.now() - reading.since) / duration) % 1) * pages);
    text.scrollLeft = page * width * (getComputedStyle(text).direction === "rtl" ? -1 : 1);
    say("pages", `Page ${page + 1} of ${pages}`);
  }

  function fit() {
    say("scene", "");
    all(".screen-order").forEach(fitOrder);
    all(".screen-board").forEach(fitBoard);
    all(".screen-scene").forEach(fitScene);
    turnPage();
  }
  addEventListener("resize", fit);
  setInterval(turnPage, 1000);
  return fit;
})();
