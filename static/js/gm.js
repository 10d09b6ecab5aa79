// What only a GM's table has: tools, who is connected, the scene, and tabs on a phone.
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

  // The buttons that lead to another scene are at the foot of the last, and a scene is read from the top.
  let scene = document.getElementById("scene")?.dataset.id;
  on("board:drawn", () => {
    const panel = document.getElementById("scene");
    if (panel && panel.dataset.id !== scene) panel.querySelector(".eyebrow").scrollIntoView({ block: "nearest" });
    scene = panel?.dataset.id;
  });

  on("click", ({ target }) => {
    if (!target.matches("button[data-tab]")) return;
    table.dataset.tab = target.dataset.tab;
    for (const tab of target.parentElement.children) tab.ariaPressed = tab === target;
  });
})();
