// The red bar, which says why a request failed, or shows a notice from the server.
const { say, hush } = (() => {
  const toast = document.getElementById("toast");
  const dialog = document.getElementById("dialog");
  // A refused form replaces this element.
  const main = () => document.getElementById("main");
  const bars = [...document.querySelectorAll(".offline"), toast];
  let timer;

  // The bars go into an open dialog's head, or else into the page's #bars, or else under the page's header.
  function placeBars() {
    const holder = (dialog.open && dialog.querySelector(".dialog-head")) || document.getElementById("bars");
    if (toast.parentElement === holder) return;
    // A screen reader would say an alert again after each move.
    if (!toast.hidden) toast.removeAttribute("role");
    if (holder) holder.append(...bars);
    else main().before(...bars);
  }
  new MutationObserver(placeBars).observe(dialog, { childList: true, attributeFilter: ["open"] });
  placeBars();

  // Under the page's header, the bar pushes the content down. The page scrolls as far, so nothing moves under a finger.
  function keepingContentStill(change) {
    const top = () => main().getBoundingClientRect().top;
    const before = top();
    change();
    if (toast.nextElementSibling === main()) scrollBy({ top: top() - before, behavior: "instant" });
  }

  // A message with a button stays until it is dealt with.
  function say(message, button) {
    toast.setAttribute("role", "alert");
    keepingContentStill(() => {
      toast.hidden = false;
      toast.replaceChildren(message, button ?? "");
    });
    clearTimeout(timer);
    if (!button) timer = setTimeout(hush, 7000);
  }

  function hush() {
    keepingContentStill(() => (toast.hidden = true));
    toast.replaceChildren();
  }

  toast.addEventListener("click", hush);
  return { say, hush };
})();

function errorIn(xhr) {
  const isPlain = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  return isPlain ? xhr.responseText : "That didn't work. Try again in a moment.";
}

(() => {
  const NO_ANSWER = "No answer from the server. Try again in a moment.";
  const toast = document.getElementById("toast");
  const on = (name, handler) => document.addEventListener(name, handler);
  const offersRetry = () => Boolean(toast.querySelector("button"));

  on("htmx:responseError", ({ detail: { xhr } }) => say(errorIn(xhr)));
  // retries.js reports failed POSTs.
  for (const failure of ["htmx:sendError", "htmx:timeout"]) {
    on(failure, ({ detail: { elt, requestConfig } }) => {
      if (requestConfig?.verb !== "post" && !elt.matches("[data-background]") && !offersRetry()) say(NO_ANSWER);
    });
  }
  on("htmx:beforeOnLoad", () => toast.textContent === NO_ANSWER && hush());

  on("done", ({ detail: { notice } }) => {
    if (notice) say(notice);
    else if (!offersRetry()) hush();
  });
})();
