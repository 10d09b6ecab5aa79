// A call that arrives while a form is open shows as a banner. The form can be put aside, and comes back as it was.
(() => {
  const board = document.getElementById("board");
  const dialog = document.getElementById("dialog");
  const banner = document.getElementById("interruption").content.firstElementChild;
  const back = document.getElementById("back-to-form");
  const on = (name, handler) => document.addEventListener(name, handler);

  const asks = () => [...board.querySelectorAll(".ask [data-ask]")];
  let known = asks().map(({ dataset }) => dataset.ask);
  let unseen = [];
  let aside = [];
  let announced = null;

  function showBanner() {
    const now = asks();
    if (dialog.open) unseen.push(...now.map(({ dataset }) => dataset.ask).filter((ask) => !known.includes(ask)));
    known = now.map(({ dataset }) => dataset.ask);
    const ask = now.find(({ dataset }) => unseen.includes(dataset.ask));
    if (!ask) return banner.remove();
    // A screen reader says an alert again whenever it is rewritten or put back, so only a new call is an alert.
    if (ask.dataset.ask === announced) banner.firstElementChild.removeAttribute("role");
    else banner.firstElementChild.setAttribute("role", "alert");
    announced = ask.dataset.ask;
    banner.querySelector("bdi").textContent = ask.dataset.cue ?? ask.dataset.title;
    banner.querySelector(".calls-for").hidden = "cue" in ask.dataset;
    if (!dialog.contains(banner)) dialog.prepend(banner);
  }
  on("board:drawn", showBanner);
  on("htmx:afterSwap", showBanner);
  dialog.addEventListener("close", () => {
    unseen = [];
    banner.remove();
  });

  banner.querySelector("button").addEventListener("click", () => {
    banner.remove();
    dialog.close();
    if (dialog.querySelector("form")) putAside();
    board.querySelector(".line[open] [hx-post]")?.focus();
  });

  // Move the form out of the dialog, since answering the call may need the dialog for real dice or options.
  function putAside() {
    back.querySelector("bdi").textContent = dialog.querySelector("#dialog-title").textContent;
    back.hidden = false;
    aside = [...dialog.children];
    dialog.replaceChildren();
  }

  back.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (!button) return;
    back.hidden = true;
    if (button.name === "discard") return board.focus({ preventScroll: true });
    dialog.replaceChildren(...aside);
    dialog.showModal();
  });
})();
