// A challenge's form has a field for the target of each skill that is ticked.
document.addEventListener("change", ({ target }) => {
  const fold = target.name === "skills" && document.getElementById("targets");
  if (!fold) return;
  const name = `target_${target.value}`;
  target.form.elements[name]?.closest(".stepper-field").remove();
  if (!target.checked) return;
  const field = fold.querySelector("template").content.firstElementChild.cloneNode(true);
  const skill = target.closest("label").textContent.trim();
  const id = `id_${name}`;
  Object.assign(field.querySelector("label"), { textContent: skill, htmlFor: id });
  Object.assign(field.querySelector("input"), { name, id });
  for (const button of field.querySelectorAll("button")) {
    button.setAttribute("aria-label", `${button.getAttribute("aria-label").trim()} ${skill}`);
  }
  fold.querySelector(".field-grid").append(field);
});
