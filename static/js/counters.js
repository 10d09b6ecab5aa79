// Every tap on a hero point's + or − counts, however quick. The tap after a lost reply is its retry.
(() => {
  const unanswered = new Map();

  document.addEventListener("click", async ({ target }) => {
    const url = target.dataset.count;
    if (!url) return;
    const lost = unanswered.get(url + target.name) ?? [];
    unanswered.set(url + target.name, lost);
    const values = { key: lost.shift() ?? newKey() };
    if (target.name) values[target.name] = "on";
    // The button is drawn anew after each answer, and htmx sends one request at a time for an element.
    const source = document.body.appendChild(document.createElement("span"));
    source.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
      if (!xhr.status || xhr.status >= 500) lost.push(values.key);
    });
    await htmx.ajax("POST", url, { source, values, swap: "none" }).catch(() => {});
    source.remove();
  });
})();
