// A challenge's form has a field for the target of each skill that is ticked.
document.addEventListener("change", ({ target }) => {
  const fold = target.name === "skills" && document.getElementById("targets");
  if (!fold) return;
  const name = `target_${target.value}`;
  target.form.elements[name]?.closest("label").remove();
  if (!target.checked) return;
  const field = fold.querySelector("template").content.firstElementChild.cloneNode(true);
  field.querySelector("span").textContent = target.closest("label").textContent.trim();
  field.querySelector("input").name = name;
  fold.querySelector(".field-grid").append(field);
});
