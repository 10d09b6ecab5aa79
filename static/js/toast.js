// The red bar, which says why a request failed, or shows a notice from the server.
const { say, hush } = (() => {
  const toast = document.getElementById("toast");
  const dialog = document.getElementById("dialog");
  const bars = [...document.querySelectorAll(".offline"), toast];
  let timer;

  // The bars go into an open dialog's head, or else into the page's #bars, or else at the page's end.
  function placeBars() {
    const holder = (dialog.open && dialog.querySelector(".dialog-head")) || document.getElementById("bars") || document.body;
    if (toast.parentElement === holder) return;
    // A screen reader would say an alert again after each move.
    if (!toast.hidden) toast.removeAttribute("role");
    holder.append(...bars);
  }
  new MutationObserver(placeBars).observe(dialog, { childList: true, attributeFilter: ["open"] });
  placeBars();

  // At the page's end, the bar sticks to the foot of the screen, above a form's own buttons and a phone's keyboard.
  function distanceFromFoot() {
    const buttons = document.querySelector(".save-bar, .preview-actions")?.getBoundingClientRect().top;
    const visibleEnd = visualViewport.offsetTop + visualViewport.height;
    return innerHeight - (buttons > innerHeight / 2 ? Math.min(buttons, visibleEnd) : visibleEnd);
  }

  // A message with a button stays until it is dealt with.
  function say(message, button) {
    toast.setAttribute("role", "alert");
    toast.style.setProperty("--foot", `${distanceFromFoot()}px`);
    toast.hidden = false;
    toast.replaceChildren(message, button ?? "");
    clearTimeout(timer);
    if (!button) timer = setTimeout(hush, 7000);
  }

  function hush() {
    toast.hidden = true;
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

  // A refusal goes with the dialog that it was shown in, or it would seem to be about the next one.
  let refusal;
  on("htmx:responseError", ({ detail: { xhr } }) => say((refusal = errorIn(xhr))));
  document.getElementById("dialog").addEventListener("close", () => toast.textContent === refusal && hush());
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
