// The GM's table page: the tools, who is connected, the scene, and the tabs on a phone.
(() => {
  const table = document.getElementById("table");
  const board = document.getElementById("board");
  const on = (name, handler, options) => document.addEventListener(name, handler, options);

  // The tools fold away after use.
  let areToolsOpen = false;
  function showTools(isOpen) {
    areToolsOpen = isOpen;
    document.getElementById("more-tools")?.setAttribute("aria-expanded", isOpen);
  }
  on("click", ({ target }) => target.id === "more-tools" && showTools(!areToolsOpen));
  on("done", () => showTools(false));
  on("board:drawn", () => showTools(areToolsOpen));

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

  const tabs = [...table.querySelectorAll("button[data-tab]")];
  const [sceneTab, pendingTab] = tabs;
  function showTab(name) {
    // The scene and the pending calls share one scrolling column.
    if (name !== table.dataset.tab && table.querySelector("#scene")) board.parentElement.scrollTo(0, 0);
    table.dataset.tab = name;
    for (const tab of tabs) tab.setAttribute("aria-pressed", tab.dataset.tab === name);
  }
  for (const tab of tabs) tab.addEventListener("click", () => showTab(tab.dataset.tab));

  // The current scene has a tab, or a column, to itself, so that nothing pushes its buttons away.
  const panels = () => [...board.querySelectorAll(".part > [id^=panel-]")];
  const pending = () => panels().length + board.querySelectorAll(".part:not([id^=part-tools]) > .offer").length;
  let sceneId = document.getElementById("scene")?.dataset.id;
  function placeScene() {
    const scene = document.getElementById("scene");
    table.classList.toggle("has-scene", Boolean(scene));
    sceneTab.hidden = !scene;
    pendingTab.lastElementChild.textContent = (scene && pending()) || "";
    if (sceneId && !scene && table.dataset.tab === "scene") showTab("board");
    // Scroll to the top of a new scene, since the button that led to it was at the bottom of the old scene.
    if (scene && scene.dataset.id !== sceneId) scene.querySelector(".eyebrow").scrollIntoView({ block: "nearest" });
    sceneId = scene?.dataset.id;
  }
  on("board:drawn", placeScene);
  placeScene();
  if (sceneId && !pending()) showTab("scene");

  // After a move, show the tab named by `data-leads-to` on the move's button, or on the button that opened its form.
  let leadsTo = null;
  let awaited = null;
  on("click", ({ target }) => {
    leadsTo = target.closest("[data-leads-to]")?.dataset.leadsTo ?? (table.contains(target) ? null : leadsTo);
  });
  function follow() {
    if (!leadsTo) return;
    showTab(leadsTo);
    board.parentElement.scrollTo(0, 0);
    awaited = leadsTo === "board" && { known: panels().map(({ id }) => id), until: Date.now() + 3000 };
    leadsTo = null;
  }
  // Capture, so that this runs before shield.js checks what lies under the finger.
  on("done", follow, { capture: true });
  // Scroll to the move's new panel, which may appear below other pending ones.
  on("board:drawn", () => {
    const fresh = awaited && Date.now() < awaited.until && panels().find(({ id }) => !awaited.known.includes(id));
    if (!fresh) return;
    fresh.scrollIntoView({ block: "nearest" });
    awaited = null;
  });

  // The damage of the GM's attack is offered above the fight, where a scrolled board would hide it.
  let hasAttacked = false;
  on("click", ({ target }) => (hasAttacked = Boolean(target.closest(".attack [hx-post]"))));
  on("board:drawn", () => {
    const offer = hasAttacked && board.querySelector(".offer");
    if (!offer) return;
    offer.scrollIntoView({ block: "nearest", behavior: "instant" });
    hasAttacked = false;
  });
})();
