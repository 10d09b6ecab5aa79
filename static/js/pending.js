// A player's board keeps one of its lines open, and leaves room for the newest result.
(() => {
  const board = document.getElementById("board");
  const column = board.parentElement;
  const log = document.getElementById("log");
  const on = (name, handler) => document.addEventListener(name, handler);
  const lines = (which = "") => [...board.querySelectorAll(`.line${which}`)];
  const lineWith = (control) => board.querySelector(`.line ${control}`)?.closest(".line");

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
    // While nothing is asked, a challenge comes before a chance to help.
    const line = document.getElementById(wanted[0]) ?? lineWith("[data-ask]") ?? lineWith("[hx-post]");
    for (const each of lines()) each.open = each === line && each.id !== closed;
    makeRoom();
    if (shown && line?.open && line.id !== shown) line.scrollIntoView({ block: "nearest" });
    shown = line?.id ?? "none";
  }

  board.addEventListener("click", (event) => {
    const line = event.target.closest(".line > summary")?.parentElement;
    if (!line) return;
    event.preventDefault();
    closed = line.open ? line.id : null;
    if (!line.open) wanted.unshift(line.id);
    else if (!line.matches(".ask")) wanted = wanted.filter((id) => id !== line.id);
    openOne();
  });

  function makeRoom() {
    const hasAll = [".offer", ".fight[open] .foes"].every((each) => board.querySelector(each));
    column.parentElement.classList.toggle("between-blows", hasAll);
    const newest = log.querySelector(".roll summary, .kind-move, .kind-challenge") ?? log.querySelector(".entry");
    const depth = newest ? newest.getBoundingClientRect().bottom - log.getBoundingClientRect().top : 0;
    column.style.setProperty("--newest", `${Math.ceil(depth)}px`);
    hintAtMore();
  }
  function hintAtMore() {
    board.classList.toggle("goes-on", board.scrollHeight - board.scrollTop - board.clientHeight > 12);
  }
  const sizes = new ResizeObserver(makeRoom);
  for (const each of [log, column]) sizes.observe(each);
  board.addEventListener("scroll", hintAtMore);

  // Scroll to the top after the player's own move, to show its result, unless it came from an editing form.
  on("done", ({ target }) => target.elements?.version || column.scrollTo(0, 0));

  // Also scroll to the top when the phone wakes.
  let sleptAt = Infinity;
  on("visibilitychange", () => {
    if (document.hidden) sleptAt = Date.now();
    else if (Date.now() - sleptAt > 30_000) column.scrollTo(0, 0);
  });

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
