// A challenge's form has a field for the target of each skill that is ticked, and its folds say what they hold.
(() => {
  const on = (name, handler) => document.addEventListener(name, handler);

  function addTarget(list, name, skill) {
    const field = list.querySelector("template").content.firstElementChild.cloneNode(true);
    const id = `id_${name}`;
    Object.assign(field.querySelector("label"), { textContent: skill, htmlFor: id });
    Object.assign(field.querySelector("input"), { name, id });
    for (const button of field.querySelectorAll("button")) {
      button.setAttribute("aria-label", `${button.getAttribute("aria-label").trim()} ${skill}`);
    }
    list.querySelector(".field-grid").append(field);
  }

  function showTarget(tick) {
    const name = `target_${tick.value}`;
    if (!tick.form.elements[name]) addTarget(document.getElementById("targets"), name, labelOf(tick));
    // An unticked skill's field keeps its number, in case the skill is ticked again.
    const input = tick.form.elements[name];
    input.disabled = input.closest(".stepper-field").hidden = !tick.checked;
  }

  const labelOf = (input) => input.labels[0].textContent.trim();
  const isChoice = (input) => input.matches("[type=checkbox], [type=radio]");
  const isSet = (input) => !input.disabled && (isChoice(input) ? input.checked : input.value);
  const describe = (input) => labelOf(input) + (input.matches("[role=spinbutton]") ? ` ${input.value}` : "");

  function sumUpFolds() {
    for (const fold of document.querySelectorAll("#challenge-fields .fold")) {
      const summary = fold.querySelector("summary");
      const note = summary.querySelector("small") ?? summary.appendChild(document.createElement("small"));
      note.textContent = [...fold.querySelectorAll("[name]")].filter(isSet).map(describe).join(" · ");
    }
  }

  on("change", ({ target }) => {
    if (!target.closest("#challenge-fields")) return;
    if (target.name === "skills") showTarget(target);
    sumUpFolds();
  });
  on("htmx:afterSwap", ({ target }) => target.id === "dialog" && sumUpFolds());
})();
