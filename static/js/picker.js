// Long lists of choices (templates/forms/_chips.html) hide their spare choices until the GM asks for them.
// page.js does the filtering while the GM types.
(() => {
  const on = (name, handler) => document.addEventListener(name, handler);
  const isOpen = (picker) => picker.querySelector("[data-show-all]").getAttribute("aria-expanded") === "true";
  const searchOf = (picker) => picker?.querySelector("[data-filter]");

  // Show every skill, or only the likely and the picked ones.
  function show(picker, all) {
    searchOf(picker).value = "";
    picker.querySelector("[data-show-all]").setAttribute("aria-expanded", all);
    for (const chip of picker.querySelectorAll(".chip")) {
      chip.hidden = !all && "spare" in chip.dataset && !chip.control.checked;
    }
  }

  on("click", ({ target, detail }) => {
    const picker = target.closest(".skill-picker");
    if (!searchOf(picker)) return;
    if (target.matches("[data-show-all]")) show(picker, !isOpen(picker));
    // Arrow keys also fire clicks as they pass over skills, so only a pointer's click shortens the list.
    else if (target.type === "radio" && detail) show(picker, false);
    else if (target.type === "checkbox" && searchOf(picker).value) show(picker, isOpen(picker));
  });

  on("input", ({ target }) => {
    const picker = target.closest(".skill-picker");
    if (target === searchOf(picker) && !target.value) show(picker, isOpen(picker));
  });

  // Enter picks the first skill that starts with what was typed, or else the first that contains it.
  on("keydown", ({ target, key }) => {
    const picker = target.closest?.(".skill-picker");
    if (key !== "Enter" || target !== searchOf(picker) || !target.value.trim()) return;
    const typed = target.value.trim().toLowerCase();
    const nameOf = (chip) => chip.textContent.trim().toLowerCase();
    const found = [...picker.querySelectorAll(".chip")].filter((chip) => nameOf(chip).includes(typed));
    const best = found.find((chip) => nameOf(chip).startsWith(typed)) ?? found[0];
    if (!best) return;
    if (!best.control.checked) best.control.click();
    show(picker, false);
  });

  // A campaign's hundreds of NPCs would not fit in the address that asks how hard a fight is.
  on("htmx:configRequest", ({ detail: { elt, formData } }) => {
    if (elt.id !== "danger") return;
    for (const [name, value] of [...formData]) {
      if (name.startsWith("count-") && value === "0") formData.delete(name);
    }
  });

  // A list of characters shows its spare ones as soon as the GM focuses its search box.
  on("focusin", ({ target }) => {
    if (!target.dataset.filter || target.closest(".skill-picker")) return;
    target.dispatchEvent(new Event("input", { bubbles: true }));
  });
})();
