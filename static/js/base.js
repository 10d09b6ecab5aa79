// What every page shares, the table screen too. A TV's browser may be old, so keep to ES2019 here.
function parseHtml(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

// Shows an element above everything else. While a dialog is open, only its own children can lie above it.
function putOnTop(element) {
  const dialog = document.querySelector("dialog[open]");
  (dialog || document.body).append(element);
  const stayOnShow = () => dialog.contains(element) && putOnTop(element);
  if (dialog) dialog.addEventListener("close", stayOnShow, { once: true });
}

// <time datetime="…" data-show="time|date|both"> is shown in the viewer's own zone.
const showTimes = (() => {
  const formats = {
    time: new Intl.DateTimeFormat(undefined, { timeStyle: "short" }),
    date: new Intl.DateTimeFormat(undefined, { dateStyle: "medium" }),
    both: new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" }),
    dayAndTime: new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" }),
  };
  // Inside [data-dates] no heading gives the day, so a time that is not today's shows its date too.
  function formatFor(time, moment, now) {
    if (moment.toDateString() === now.toDateString() || !time.closest("[data-dates]")) return formats[time.dataset.show];
    return moment.getFullYear() === now.getFullYear() ? formats.dayAndTime : formats.both;
  }
  let today;
  function show(root) {
    const now = new Date();
    const scope = today === now.toDateString() ? root : document;
    today = now.toDateString();
    for (const time of scope.querySelectorAll("time[data-show]")) {
      const moment = new Date(time.dateTime);
      time.textContent = formatFor(time, moment, now).format(moment);
    }
  }
  document.addEventListener("visibilitychange", () => show(document));
  // The server reads dates in filters and writes them in downloads in this zone.
  document.cookie = `zone=${formats.time.resolvedOptions().timeZone}; path=/; max-age=31536000; samesite=lax`;
  return show;
})();
