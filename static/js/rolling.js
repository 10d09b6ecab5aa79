// The roll forms: targets, who is asked, free dice, real dice and notes.
(() => {
  const on = (name, handler) => document.addEventListener(name, handler);
  const inputs = (form, name) => [...form.querySelectorAll(`input[name="${name}"]`)];

  on("input", ({ target }) => {
    const { form, name } = target;
    if (!form) return;
    // A named difficulty and a typed target take each other's place.
    if (name === "target") for (const chip of inputs(form, "difficulty")) chip.checked = false;
    if (name === "difficulty") for (const typed of inputs(form, "target")) typed.value = "";
    // On a phone the skills fill the dialog, so bring the next choice into view.
    if (name === "subject") form.querySelector("#div_id_difficulty")?.scrollIntoView({ block: "nearest" });
    // Picking someone narrows "Whole party" down to them. Picking it afterwards adds the party.
    if (name === "who" && target.checked && target.value !== "all") form.querySelector('[name="who"][value="all"]').checked = false;
  });

  on("click", ({ target }) => {
    const die = target.dataset.addDie;
    if (!die) return;
    const formula = target.form.elements.formula;
    const same = new RegExp(`(^|\\+)(\\d*)${die}$`);
    formula.value = same.test(formula.value)
      ? formula.value.replace(same, (_, plus, count) => `${plus}${Number(count || 1) + 1}${die}`)
      : [formula.value.trim(), die].filter(Boolean).join("+");
  });

  // Each device remembers whether its owner rolls real dice.
  const hand = () => document.getElementById("hand");
  on("change", ({ target }) => target === hand() && localStorage.setItem("hand", target.checked ? "on" : ""));
  htmx.onLoad(() => hand() && (hand().checked = Boolean(localStorage.getItem("hand"))));
  on("htmx:configRequest", ({ detail }) => {
    if (detail.verb === "post" && hand()?.checked) detail.parameters.hand = "on";
  });

  // Everyone is sent the same card for a note, but only its author and the GM may edit it.
  const editor = document.querySelector("meta[name=note-editor]")?.content;
  htmx.onLoad((root) => {
    for (const edit of root.querySelectorAll(".entry-edit")) edit.hidden = !["gm", edit.dataset.author].includes(editor);
  });

  on("done", () => document.querySelector("[data-reload-when-done]") && location.reload());
})();

// A tap changes what lies under the finger, so a second one must miss whatever has just arrived there.
(() => {
  const FINGER = 22;
  const on = (name, handler) => document.addEventListener(name, handler);
  let tap = null;
  let answered = null;

  // A click from the keyboard has no place.
  on("click", ({ detail, clientX, clientY }) => (tap = detail ? { x: clientX, y: clientY } : null));

  function shield(controls, { x, y }, ms) {
    for (const control of document.querySelectorAll(controls)) {
      const { left, right, top, bottom } = control.getBoundingClientRect();
      if (x < left - FINGER || x > right + FINGER || y < top - FINGER || y > bottom + FINGER) continue;
      control.classList.add("shielded");
      setTimeout(() => control.classList.remove("shielded"), ms);
    }
  }

  on("htmx:afterSwap", ({ detail }) => {
    if (tap && detail.target?.id === "dialog") shield("#dialog :is(button, label, summary, a)", tap, 500);
  });

  // After a move the board is drawn again, perhaps more than once, and another call can take the place.
  function shieldBoard() {
    const left = answered ? answered.until - Date.now() : 0;
    if (left > 0) shield("#board [hx-post]", answered, left);
  }
  on("board:drawn", shieldBoard);
  on("done", () => {
    answered = tap && { ...tap, until: Date.now() + 1500 };
    shieldBoard();
    if (tap) shield("#table :is(button, a, summary):not(#board [hx-post])", tap, 350);
  });
})();
