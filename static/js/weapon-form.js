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

  // A saved character's weapon is stored at once, with the numbers that its total counts from. See typed_total.py.
  const isStored = () => !document.querySelector("[data-unsaved-items]");
  const totalSentBy = (element) => (element.matches("#dialog form") && field("total") ? typedTotal() : null);
  on("htmx:configRequest", ({ detail: { elt, parameters } }) => {
    const total = totalSentBy(elt);
    if (total === null || !isStored()) return;
    parameters.total = total;
    parameters.sheet = String(new URLSearchParams(new FormData(document.getElementById("sheet"))));
  });

  // A total for an untrained skill trains that skill.
  on("done", ({ target }) => {
    const total = totalSentBy(target);
    if (total === null) return;
    const skillId = field("skill_id").value;
    if (sheetForm.totalOf(skillId) === null) sheetForm.setTotal(skillId, total);
    if (isStored()) sheetForm.markSaved(skillId);
    sheetForm.show();
  });
})();
