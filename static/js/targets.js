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
    if (!tick.form.elements[name]) addTarget(document.getElementById("targets"), name, tick.labels[0].textContent.trim());
    // An unticked skill's field keeps its number, in case the skill is ticked again.
    const input = tick.form.elements[name];
    input.disabled = input.closest(".stepper-field").hidden = !tick.checked;
  }

  function sumUpFolds() {
    const fields = document.getElementById("challenge-fields");
    if (fields) folds.sumUp(fields);
  }

  on("change", ({ target }) => {
    if (!target.closest("#challenge-fields")) return;
    if (target.name === "skills") showTarget(target);
    sumUpFolds();
  });
  on("htmx:afterSwap", ({ target }) => target.id === "dialog" && sumUpFolds());
})();
