// The call form shows the fields that matter to the picked kind and characters. A field that is put away keeps its value.
// The form also fetches the chances whenever a field that affects them changes, and shows them on its choices.
(() => {
  const on = (name, handler) => document.addEventListener(name, handler);
  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const kindOf = (form) => form.querySelector("[name=mode]:checked");
  const isInUse = (control) => control.querySelector(":checked, [role=spinbutton]")?.value;
  const asked = new WeakMap();
  // The kind that was picked last in a family, by the family's button.
  const lastKind = new WeakMap();

  function showKind(form) {
    const { dataset } = kindOf(form);
    const names = dataset.fields.split(" ");
    // A kind that is always public is refused until the GM gives up a narrower audience, so that stays in view.
    if (form.elements.audience.value !== "everyone") names.push("audience");
    const has = (part) => all(part, "[name]").some(({ name }) => names.includes(name));
    const showIf = (part, matters) => part.toggleAttribute("data-other-kind", !matters);
    for (const part of all(form, ".dialog-fields :is(.mb-3, .fold)")) showIf(part, has(part));
    for (const kind of form.elements.mode) showIf(kind.parentElement, kind.dataset.family === dataset.family);
    showIf(form.querySelector('[name=difficulty][value=""]').parentElement, !("needsTarget" in dataset));
    for (const count of all(form, "[data-copies]")) showIf(count, "takesCounts" in dataset);
    showIf(form.querySelector(".niches"), names.includes("subject"));
    const intro = form.querySelector("#call-intro");
    if (intro.textContent !== dataset.intro) intro.textContent = dataset.intro;
    lastKind.set(form.querySelector("[name=family]:checked"), kindOf(form));
    tellOfFoldedOptions(form, names);
    // A typed target steps from the difficulty on the picked kind's scale.
    const scale = names.find((name) => name.endsWith("difficulty")) ?? "difficulty";
    form.elements.target.dataset.replaces = scale;
    form.classList.toggle("has-target", Boolean(form.elements[scale].value || form.elements.target.value));
  }

  // Say which of the options in the folds go with the call, and which the picked kind has no use for.
  function tellOfFoldedOptions(form, names) {
    const isSent = ({ name }) => names.includes(name);
    folds.sumUp(form, isSent);
    const unused = folds.describe(all(form, ".fold [name]:not([name=audience])").filter((input) => !isSent(input)));
    const note = form.querySelector("#call-left-out");
    note.hidden = !unused;
    note.lastElementChild.textContent = unused;
  }

  function changeKind(form, input) {
    if (input.name === "family") {
      (lastKind.get(input) ?? form.querySelector(`[data-family="${input.value}"]`)).checked = true;
    }
    const usual = form.querySelector(`[name=subject][value="${kindOf(form).dataset.usualSubject}"]`);
    if (usual && !form.elements.subject.value) {
      usual.parentElement.hidden = false;
      usual.checked = true;
      usual.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }

  // Hide the options that concern nobody who is asked, unless they are in use. See rolls/calls/concerns.py.
  // Also name those who are asked and have no chance, beside the button that sends the call.
  function showConcerns(form, data) {
    const concerns = JSON.parse(form.querySelector("#call-concerns").textContent);
    if (!concerns) return;
    const who = data.getAll("who").flatMap((id) => (id === "all" ? concerns.party : id));
    const doomed = all(form, "[data-no-chance]").filter(({ dataset }) => who.includes(dataset.value));
    const names = doomed.length > 3 ? `${doomed.length} of them` : doomed.map(({ dataset }) => dataset.noChance).join(", ");
    form.querySelector("#no-chance")?.replaceChildren(names && `No chance for ${names}.`);
    const showIf = (selector, matters) => {
      for (const option of all(form, selector)) {
        const part = option.closest(".chip, .mb-3");
        part.toggleAttribute("data-moot", !matters && !isInUse(part));
      }
    };
    for (const [selector, ids] of Object.entries(concerns.options)) showIf(selector, ids.some((id) => who.includes(id)));
    if (!concerns.forUntrained) return;
    const skills = [...data].filter(([name, id]) => /^(subject|or_skill)/.test(name) && id && !concerns.attributes.includes(id));
    showIf(concerns.forUntrained, skills.some(([, skill]) => who.some((id) => !concerns.trained[id].includes(skill))));
  }

  function arrange(form, target) {
    const kinds = form.querySelector("#call-kinds");
    const top = kinds.getBoundingClientRect().top;
    if (kinds.contains(target)) changeKind(form, target);
    // A typed target and a difficulty of a kind's own scale replace each other, as rolling.js has it for the usual scale.
    if (target.name === "target") for (const chip of all(form, "[name$=_difficulty]")) chip.checked = false;
    if (target.name?.endsWith("_difficulty")) form.elements.target.value = "";
    showKind(form);
    showConcerns(form, new FormData(form));
    // The kinds stay under the finger when fields above them come or go.
    if (kinds.contains(target)) form.closest("dialog").scrollTop += kinds.getBoundingClientRect().top - top;
  }

  function askForChances(form) {
    const preview = form.querySelector("#call-preview");
    const data = new FormData(form);
    const { dataset } = kindOf(form);
    const idle = dataset.idle.split(" ");
    const question = JSON.stringify([...data].filter(([name]) => !idle.includes(name)));
    if (asked.get(preview) === question) return;
    asked.set(preview, question);

    // Clear the old chances at once: showing none is better than showing wrong ones.
    htmx.trigger(preview, "htmx:abort");
    preview.replaceChildren();
    for (const choice of form.querySelectorAll("[data-mark]")) delete choice.dataset.mark;
    const needed = dataset.needed.split(" ").filter(Boolean);
    if (needed.every((names) => names.split("|").some((name) => data.get(name)))) htmx.trigger(preview, "stale");
  }

  const callForm = () => document.getElementById("call-preview")?.closest("form");
  on("input", ({ target }) => {
    if (target.form !== callForm()) return;
    arrange(target.form, target);
    askForChances(target.form);
  });
  on("htmx:afterSwap", ({ target }) => target.id === "dialog" && callForm() && arrange(callForm(), target));
  on("htmx:afterSettle", ({ target }) => target.id === "dialog" && callForm() && askForChances(callForm()));

  on("htmx:afterSwap", ({ target }) => {
    if (target.id !== "call-preview") return;
    for (const { dataset } of target.querySelectorAll("[data-words]")) {
      const choice = target.closest("form").querySelector(`[name="${dataset.field}"][value="${dataset.value}"] + span`);
      if (choice) choice.dataset.mark = dataset.words;
    }
    showConcerns(callForm(), new FormData(callForm()));
  });

  // After a request that got no answer, the next tap asks again.
  for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    on(failure, ({ target }) => asked.delete(target));
  }
})();
