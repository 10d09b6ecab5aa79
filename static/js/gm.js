// What only a GM's table has: tools, who is connected, and tabs on a phone.
(() => {
  const table = document.getElementById("table");
  const on = (name, handler) => document.addEventListener(name, handler);

  // The tools fold away after use, except where there is room for them.
  const roomy = matchMedia("(min-width: 62rem) and (min-height: 40rem)");
  const foldTools = () => document.getElementById("more-tools")?.toggleAttribute("open", roomy.matches);
  roomy.addEventListener("change", foldTools);
  on("done", foldTools);
  foldTools();

  let connected = [];
  function showPresence() {
    for (const dot of table.querySelectorAll(".presence")) {
      const here = connected.includes(dot.dataset.member);
      dot.classList.toggle("here", here);
      dot.title = dot.ariaLabel = here ? "Connected" : "Not connected";
    }
  }
  on("live:presence", ({ detail }) => ((connected = detail), showPresence()));
  on("board:drawn", showPresence);

  on("click", ({ target }) => {
    if (!target.matches("button[data-tab]")) return;
    table.dataset.tab = target.dataset.tab;
    for (const tab of target.parentElement.children) tab.ariaPressed = tab === target;
  });
})();

// Every tap on a hero point's + or − counts, however quick. The tap after a lost reply is its retry.
(() => {
  const unanswered = new Map();
  const newKey = () => [...crypto.getRandomValues(new Uint8Array(8))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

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
