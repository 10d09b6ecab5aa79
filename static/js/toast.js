// The red bar, which says why a request failed, or shows a notice from the server.
const { say, hush } = (() => {
  const toast = document.getElementById("toast");
  let timer;

  // A message with a button stays until it is dealt with.
  function say(message, button) {
    toast.hidden = false;
    putOnTop(toast);
    toast.replaceChildren(message, button ?? "");
    toast.classList.toggle("with-button", Boolean(button));
    clearTimeout(timer);
    if (!button) timer = setTimeout(hush, 7000);
  }

  function hush() {
    toast.hidden = true;
    toast.replaceChildren();
  }

  // A tap dismisses the bar, since it may cover a control.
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
  // A dialog that opens or is redrawn would cover the bar or remove it.
  on("htmx:afterSettle", ({ target }) => target.id === "dialog" && !toast.hidden && putOnTop(toast));
})();
