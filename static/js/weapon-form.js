// A weapon's form shows the fields that its effect uses, and turns a printed total to hit into the weapon's bonus.
(() => {
  const on = (name, handler) => document.addEventListener(name, handler);
  const dialog = document.getElementById("dialog");
  const field = (name) => dialog.querySelector(`[name=${name}]`);
  const effect = () => dialog.querySelector("[name=effect]:checked")?.value;

  // The total that was typed for an attack, or null. It counts from the sheet as its form stands, saved or not.
  function typedTotal() {
    field("total").setCustomValidity("");
    const total = effect() === "attack" ? sheetForm.readTotal(field("total")) : null;
    if (total === null || sheetForm.hasSkill(field("skill_id").value)) return total;
    field("total").setCustomValidity("Pick the skill that this total is for.");
    return null;
  }

  function update({ target }) {
    // A field that is put away keeps its value.
    for (const part of dialog.querySelectorAll("[data-effect]")) part.hidden = part.dataset.effect !== effect();
    if (!field("total")) return;
    if (target === field("to_hit")) field("total").value = "";
    const [typed, ofSkill] = [typedTotal(), sheetForm.totalOf(field("skill_id").value)];
    if (typed !== null) field("to_hit").value = typed - (ofSkill ?? typed);
    field("total").placeholder = ofSkill === null ? "" : sheetForm.signed(ofSkill + (Number(field("to_hit").value) || 0));
  }
  for (const name of ["input", "change", "htmx:afterSwap"]) dialog.addEventListener(name, update);

  // A total for an untrained skill trains that skill, which is then saved with the sheet.
  on("done", ({ target }) => {
    if (!target.matches("#dialog form") || !field("total")) return;
    const [typed, skillId] = [typedTotal(), field("skill_id").value];
    if (typed !== null && sheetForm.totalOf(skillId) === null) sheetForm.setTotal(skillId, typed);
    sheetForm.show();
  });
})();
