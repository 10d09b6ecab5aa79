// A player's board keeps one of its lines open, and counts the others. player.css does the layout.
(() => {
  const board = document.getElementById("board");
  const column = board.parentElement;
  const table = document.getElementById("table");
  const more = document.getElementById("more-pending");
  const on = (name, handler) => document.addEventListener(name, handler);
  const lines = (which = "") => [...board.querySelectorAll(`.line${which}`)];
  const lineWith = (control) => board.querySelector(`.line:not(.daily) ${control}`)?.closest(".line");

  // The ids of the lines that ask the player for something or that the player opened, the latest first.
  let wanted = [];
  let asking = [];
  let closed = null;
  let shown = null;

  function noticeAsks() {
    const now = lines(".ask").map(({ id }) => id);
    const fresh = now.filter((id) => !asking.includes(id));
    const answered = asking.filter((id) => !now.includes(id));
    wanted = [...fresh, ...wanted.filter((id) => document.getElementById(id) && !answered.includes(id))];
    asking = now;
    if (fresh.includes(closed)) closed = null;
  }

  function openOne() {
    // Between sessions, a challenge with a turn a day comes first while today's move is ready.
    // Then comes the player's turn in another challenge, then any such challenge, then a chance to help.
    const daily = table.querySelector("#between-sessions") && board.querySelector(".daily .gist strong")?.closest(".line");
    const fallback = daily ?? lineWith(".my-turn") ?? lineWith("[data-ask]") ?? lineWith("[hx-post]");
    const line = document.getElementById(wanted[0]) ?? fallback;
    for (const each of lines()) each.open = each === line && each.id !== closed;
    showRest(line?.open ? line : null);
    if (shown && line?.open && line.id !== shown) scrollToTop();
    shown = line?.id ?? "none";
  }

  // Beside an open line, several others are only counted. The skills fold away while the table waits for the player.
  function showRest(open) {
    const others = lines(":not([open])");
    const mine = others.filter((line) => line.matches(".ask") || line.querySelector(".my-turn")).length;
    more.hidden = !open || others.length < 2;
    const rest = others.length - mine;
    const counts = [mine && `${mine} more for you`, rest && `${rest} ${mine ? "" : "more "}pending`];
    more.textContent = counts.filter(Boolean).join(", ");
    more.classList.toggle("ask", mine > 0);
    table.classList.toggle("has-open-line", Boolean(open));
    table.classList.toggle("is-counting", !more.hidden);
    table.classList.toggle("is-asked", asking.length > 0 || Boolean(open?.querySelector(".my-turn")));
    table.classList.toggle("is-fighting", Boolean(open?.matches(".fight") && open.querySelector(".turn")));
  }

  // On a very short screen the page scrolls, and not the column.
  function scrollToTop() {
    column.scrollTo(0, 0);
    if (scrollY) table.scrollIntoView({ behavior: "instant" });
  }

  // Folding the open line lists them all.
  more.addEventListener("click", () => {
    closed = shown;
    openOne();
    scrollToTop();
    board.querySelector(".line > summary").focus();
  });

  board.addEventListener("click", (event) => {
    const line = event.target.closest(".line > summary")?.parentElement;
    if (!line) return;
    event.preventDefault();
    closed = line.open ? line.id : null;
    if (!line.open) wanted.unshift(line.id);
    else if (!line.matches(".ask")) wanted = wanted.filter((id) => id !== line.id);
    openOne();
  });

  // Scroll to the top after the player's own move, to show its result, unless it came from an editing form.
  on("done", ({ target }) => target.elements?.version || scrollToTop());

  // Also scroll to the top when the phone wakes.
  let sleptAt = Infinity;
  on("visibilitychange", () => {
    if (document.hidden) sleptAt = Date.now();
    else if (Date.now() - sleptAt > 30_000) scrollToTop();
  });

  // A scene that has just been posted comes into view, unless a roll is asked of the player.
  function showScene() {
    const newest = table.querySelector("#log .entry");
    if (newest?.matches(".kind-scene") && !asking.length) newest.scrollIntoView({ block: "nearest" });
  }
  // The delay lets "Last time" fold, and the rest of a catch-up arrive.
  for (const name of ["log:arrived", "log:reloaded"]) on(name, () => setTimeout(showScene, 300));

  let offered = null;
  function draw() {
    noticeAsks();
    openOne();
    const offer = board.querySelector(".offer");
    const isBelowAsk = board.querySelector(".offer, .line.ask") !== offer;
    if (offer && offer.parentElement.id !== offered && !isBelowAsk) offer.scrollIntoView({ block: "nearest" });
    offered = offer?.parentElement.id;
  }
  on("board:drawn", draw);
  draw();
})();
