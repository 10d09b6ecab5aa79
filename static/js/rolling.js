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
    // On a phone the skills fill the dialog, so bring the next choices into view.
    if (name === "subject") {
      for (const next of ["who", "difficulty"]) form.querySelector(`#div_id_${next}`)?.scrollIntoView({ block: "nearest" });
    }
    // Picking someone narrows "Whole party" down to them. Picking it afterwards adds the party.
    if (name === "who" && target.checked && target.value !== "all") form.querySelector('[name="who"][value="all"]').checked = false;
  });

  // No chance is better than one for other terms.
  for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    on(failure, ({ target }) => {
      if (!target.matches("#dialog #odds")) return;
      for (const stale of target.closest("form").querySelectorAll("#odds, #prospects")) stale.replaceChildren();
    });
  }

  // Options that suit none of the picked skills stay out of the way, unless they are in use or asked for.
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
