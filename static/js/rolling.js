// The roll forms: targets, who is asked, free dice, real dice and notes.
(() => {
  const on = (name, handler) => document.addEventListener(name, handler);
  const inputs = (form, name) => [...form.querySelectorAll(`input[name="${name}"]`)];

  on("input", ({ target }) => {
    const { form, name } = target;
    if (!form) return;
    // A named difficulty and a typed target replace each other.
    if (name === "target") for (const chip of inputs(form, "difficulty")) chip.checked = false;
    if (name === "difficulty") for (const typed of inputs(form, "target")) typed.value = "";
    // Picking someone narrows "Whole party" down to them. Picking it afterwards adds the party.
    if (name === "who" && target.checked && target.value !== "all") form.querySelector('[name="who"][value="all"]').checked = false;
  });

  // A condition or an edit of the sheet may change the odds in a form that is open.
  on("board:drawn", () => {
    const odds = document.querySelector("#dialog[open] form:not(.htmx-request) #odds");
    if (odds) htmx.trigger(odds, "stale");
  });

  // Clear the chances if the request for new ones fails: showing none is better than showing wrong ones.
  for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    on(failure, ({ target }) => {
      if (!target.matches("#dialog #odds")) return;
      for (const stale of target.closest("form").querySelectorAll("#odds, #prospects")) stale.replaceChildren();
    });
  }

  // Hide the options that suit none of the picked skills, unless they are in use or the user asks to see all.
  function showNiches(form, all = false) {
    const button = form?.querySelector(".niches");
    if (!button) return;
    const picked = [...form.querySelectorAll("[name=subject]:checked, [name^=or_skill]")].map(({ value }) => value);
    let anyHidden = false;
    for (const { dataset } of button.children) {
      const suits = all || picked.some((id) => id && dataset.suits.includes(id));
      for (const control of form.querySelectorAll(dataset.niche)) {
        control.hidden = !suits && !control.querySelector(':checked:not([value=""])');
        anyHidden ||= control.hidden;
      }
    }
    button.hidden = !anyHidden;
  }
  on("htmx:afterSwap", ({ target }) => target.id === "dialog" && showNiches(target.querySelector("form")));
  on("input", ({ target }) => target.matches("[name=subject], [name^=or_skill]") && showNiches(target.form));
  on("click", ({ target }) => {
    if (!target.matches(".niches")) return;
    showNiches(target.form, true);
    target.closest("details").querySelector("summary").focus({ preventScroll: true });
  });

  on("click", ({ target }) => {
    const die = target.dataset.addDie;
    if (!die) return;
    const formula = target.form.elements.formula;
    const same = new RegExp(`(^|\\+)(\\d*)${die}$`);
    // The die goes before the words that say what the roll is for.
    const [, dice, words] = formula.value.trim().match(/^(.*?)(\s*#.*|\s+(?!k[hl]\b|d[hl]\b)\p{L}{2,}(?!\d).*|)$/u);
    const added = same.test(dice)
      ? dice.replace(same, (_, plus, count) => `${plus}${Number(count || 1) + 1}${die}`)
      : dice + (/[^-+*/(x]$/.test(dice) ? "+" : "") + die;
    formula.value = added + words;
  });

  // Real dice are asked for one at a time, and a slot for each shows what was entered.
  function askForFaces(form) {
    const pads = [...form.querySelectorAll("fieldset")];
    const slots = [...form.querySelectorAll(".slots button")];
    const send = form.querySelector(".btn-primary");
    const entered = (pad) => pad.querySelector(":checked, [role=spinbutton]:valid");
    const missing = () => pads.find((pad) => !entered(pad));
    let current;

    function show(next) {
      current = next;
      pads.forEach((pad, place) => {
        const input = entered(pad);
        const die = slots[place].lastElementChild;
        pad.classList.toggle("waiting", pad !== current);
        slots[place].setAttribute("aria-current", pad === current);
        die.classList.toggle("blank", !input);
        die.textContent = input ? input.nextElementSibling?.textContent ?? input.value : "?";
      });
      send.textContent = pads.some((pad) => pad !== current && !entered(pad)) ? "Next die" : "Enter these";
    }
    function moveOn(next = missing()) {
      show(next ?? current);
      (next ? entered(next) ?? next.querySelector("input") : send).focus();
    }

    slots.forEach((slot, place) => slot.addEventListener("click", () => moveOn(pads[place])));
    form.addEventListener("input", ({ target }) => {
      const sides = Number(target.getAttribute("aria-valuemax"));
      if (!sides) return show(current);
      const isFace = /^\d+$/.test(target.value) && target.value >= 1 && target.value <= sides;
      target.setCustomValidity(isFace ? "" : `Enter a whole number from 1 to ${sides}.`);
      isFace && target.value * 10 > sides ? moveOn() : show(current);
    });
    form.addEventListener("click", (event) => {
      // Arrow keys also fire clicks as they pass over faces, so only a pointer's click moves to the next die.
      if (event.target.type === "radio" && event.detail) moveOn();
      if (event.target !== send || !missing()) return;
      event.preventDefault();
      entered(current) ? moveOn() : current.querySelector("input").reportValidity();
    });
    show(pads[0]);
    // Wait, since the dialog may not be open yet.
    queueMicrotask(() => current.querySelector("input").focus());
  }
  on("htmx:afterSwap", ({ target }) => {
    if (target.id === "dialog") target.querySelectorAll(".face-form").forEach(askForFaces);
  });

  // Each device remembers whether its owner rolls real dice.
  const hand = () => document.getElementById("hand");
  on("change", ({ target }) => target === hand() && onDevice.set("hand", target.checked ? "on" : ""));
  htmx.onLoad(() => hand() && (hand().checked = Boolean(onDevice.get("hand"))));
  on("htmx:configRequest", ({ detail }) => {
    if (detail.verb === "post" && hand()?.checked) detail.parameters.hand = "on";
  });

  // A tap on a roll unfolds it. A tap on any other card opens its dialog, where it can be added to the journal.
  on("click", ({ target }) => {
    if (target.closest("a, button") || !getSelection().isCollapsed) return;
    target.closest(".news[id]")?.querySelector(".entry-open")?.click();
  });

  // Everyone is sent the same card for a note, but only its author and the GM may edit it.
  const editor = document.querySelector("meta[name=note-editor]")?.content;
  htmx.onLoad((root) => {
    for (const edit of root.querySelectorAll(".entry-edit")) edit.hidden = !["gm", edit.dataset.author].includes(editor);
    for (const link of root.querySelectorAll(".entry-keep")) link.hidden = !editor;
    // Applying a roll is offered to its player and the GM, on a page that shows somebody's health.
    if (!document.querySelector(".health")) return;
    for (const link of root.querySelectorAll("[data-applier]")) link.hidden = link.dataset.applier !== editor;
    for (const link of root.querySelectorAll("[data-label-with-health]")) link.textContent = link.dataset.labelWithHealth;
  });

  on("done", () => document.querySelector("[data-reload-when-done]") && location.reload());
})();
