// A sheet's form: adding skills, live totals and points, and typing the scores and totals of a paper sheet.
// Only modifiers, levels and offsets are stored. A total is worked out as campaigns/sheets/totals.py describes.
const sheetForm = (() => {
  const on = (name, handler) => document.addEventListener(name, handler);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);
  const stepperOf = (row) => row.querySelector(".stepper input");
  const rowOf = (skillId) => document.getElementById(`level-${skillId}`)?.closest(".number");
  const offerOf = (skillId) => document.querySelector(`button[data-skill="${CSS.escape(skillId)}"]`);
  const numberIn = (field) => Number(field?.value) || 0;
  // A modifier from here up is probably a score that was typed into the wrong field.
  const LOOKS_LIKE_A_SCORE = 8;

  // Returns null for an empty field. For anything but a number, it also stops the form from being sent.
  function read(field, pattern, complaint) {
    const text = field.value.replace("−", "-").replace(/\s/g, "");
    const isNumber = pattern.test(text);
    field.setCustomValidity(isNumber || !text ? "" : complaint);
    return isNumber ? Number(text) : null;
  }
  const readTotal = (field) => read(field, /^[-+]?\d\d?$/, "Type a total from −99 to +99, such as +5.");
  const readScore = (field) => read(field, /^\d\d?$/, "Type a score such as 14. A number with a sign is a modifier.");

  let isFilling = false;
  function fill(field, value) {
    isFilling = true;
    field.value = value || "";
    field.dispatchEvent(new Event("input", { bubbles: true }));
    isFilling = false;
  }

  function fromAttributes(row) {
    const [primary, secondary = 0] = row.dataset.attributes.split(" ").map((id) => numberIn(document.getElementById(`score-${id}`)));
    const isHalved = document.getElementById("skill-levels").dataset.secondary === "half";
    return primary + (isHalved ? Math.floor(secondary / 2) : secondary);
  }

  // The total of a trained skill, as the form stands. An untrained skill has null.
  function totalOf(skillId) {
    const row = rowOf(skillId);
    const level = row && numberIn(stepperOf(row));
    return level ? level + fromAttributes(row) + numberIn(row.querySelector("[data-offset]")) : null;
  }

  // A typed total stays as typed while the attributes are filled in, in whichever order that is done.
  // The total is held in a field, so that a draft or a refused form brings the total back.
  function setTotal(skillId, total) {
    const row = rowOf(skillId) ?? addSkill(skillId);
    fill(row.querySelector("[data-typed-total]"), String(total));
    const needed = total - fromAttributes(row);
    const level = Math.min(Math.max(needed, 1), stepperOf(row).getAttribute("aria-valuemax"));
    fill(stepperOf(row), level);
    fill(row.querySelector("[data-offset]"), needed - level);
  }

  // The skill and its attribute are stored as the form shows them, so the form's changes count from there.
  function markSaved(skillId) {
    const form = document.getElementById("sheet");
    const seen = new URLSearchParams(form.elements.seen.value);
    for (const name of [`level-${skillId}`, `offset-${skillId}`, `score-${rowOf(skillId).dataset.attributes}`]) {
      seen.set(name, numberIn(form.elements[name]) || "");
    }
    seen.set(`typed-${skillId}`, form.elements[`typed-${skillId}`].value);
    form.elements.seen.value = seen;
    form.dispatchEvent(new Event("draft:changed", { bubbles: true }));
  }

  function addSkill(skillId) {
    const offer = offerOf(skillId);
    const row = document.getElementById("added-skill").content.firstElementChild.cloneNode(true);
    const name = offer.querySelector("bdi").textContent;
    const [label, field] = [row.querySelector("label"), stepperOf(row)];
    Object.assign(row.dataset, { skill: skillId, attributes: offer.dataset.attributes });
    label.htmlFor = field.id = field.name = `level-${skillId}`;
    row.querySelector("[data-offset]")?.setAttribute("name", `offset-${skillId}`);
    row.querySelector("[data-typed-total]")?.setAttribute("name", `typed-${skillId}`);
    label.textContent = name;
    row.querySelector(".basis").textContent = offer.querySelector("small").textContent;
    row.querySelector(".at-zero").textContent = offer.dataset.atZero;
    row.querySelector(".description").textContent = offer.title;
    for (const each of row.querySelectorAll("[aria-label]")) {
      each.setAttribute("aria-label", `${each.getAttribute("aria-label").trim()} ${name}`);
    }
    offer.remove();
    return document.getElementById("trained-skills").appendChild(row);
  }

  function showSkill(row) {
    const total = totalOf(row.dataset.skill);
    const field = row.querySelector("[data-total]");
    if (field !== document.activeElement && field.validity.valid) field.value = total === null ? "" : signed(total);
    row.querySelector(".at-zero").hidden = total !== null;
    const offset = total === null ? 0 : numberIn(row.querySelector("[data-offset]"));
    row.querySelector(".number-note").textContent = offset ? `Includes ${signed(offset)} to match the printed total.` : "";
  }

  function showAttribute(row) {
    const modifier = numberIn(stepperOf(row));
    const isSuspect = modifier >= LOOKS_LIKE_A_SCORE && !row.querySelector("[data-score]").value;
    const note = `This adds ${signed(modifier)} to rolls. If ${modifier} is the score, type it under Score.`;
    row.querySelector(".number-note").textContent = isSuspect ? note : "";
  }

  function showPoints(line) {
    const spent = all(`#sheet [name^="${line.dataset.counts}"]`).reduce((sum, field) => sum + numberIn(field), 0);
    const over = spent - line.dataset.allowed;
    const words = `${spent} of ${line.dataset.allowed}` + (over > 0 ? `, ${over} over` : "");
    // A screen reader would say the line again each time that it is written.
    if (line.firstElementChild.textContent !== words) line.firstElementChild.textContent = words;
    line.classList.toggle("is-over", over > 0);
  }

  function showWeapon(note) {
    const [total, bonus] = [totalOf(note.dataset.attacksWith), Number(note.dataset.bonus)];
    const untrained = bonus ? `· ${signed(bonus)} to hit` : "";
    note.textContent = total === null ? untrained : `· ${signed(total + bonus)} to hit in all`;
  }

  function show() {
    all(".number[data-skill]").forEach(showSkill);
    all("[data-score]").forEach((field) => showAttribute(field.closest(".number")));
    all("[data-counts]").forEach(showPoints);
    all("[data-attacks-with]").forEach(showWeapon);
    document.querySelector("#skill-levels .number-heads").hidden = !document.querySelector(".number[data-skill]");
  }

  // Emptying a score or a total puts back what its row held before the typing began.
  let beforeTyping = [];
  on("focusin", ({ target }) => {
    if (!target.matches("input.beside")) return;
    beforeTyping = [...target.closest(".number").querySelectorAll("[name]")].map((field) => [field, field.value]);
    target.select();
  });
  on("focusout", ({ target }) => target.matches("input.beside") && setTimeout(show));

  function takeTyped(field, row) {
    const number = field.matches("[data-score]") ? readScore(field) : readTotal(field);
    if (number === null) beforeTyping.forEach(([each, value]) => fill(each, value));
    else if (row.dataset.skill) setTotal(row.dataset.skill, number);
    else fill(stepperOf(row), Math.floor((number - 10) / 2));
  }

  // A number that is set by hand replaces the score or total that was typed beside it.
  function forgetTyped(row) {
    for (const typed of row.querySelectorAll("input.beside, [data-typed-total]")) {
      typed.setCustomValidity("");
      typed.value = "";
      // A tap on − or + may leave the focus here, and a total is not redrawn while it has the focus.
      typed.blur();
    }
  }

  on("input", ({ target }) => {
    const row = target.closest(".number");
    if (!row || isFilling || target.matches("[data-typed-total]")) return;
    if (target.matches(".beside")) takeTyped(target, row);
    else forgetTyped(row);
    if (!row.dataset.skill) {
      for (const typed of all("[data-typed-total]")) {
        if (typed.value) setTotal(typed.closest(".number").dataset.skill, numberIn(typed));
      }
    }
    show();
  });

  function pick(offer, isByKeyboard) {
    const fold = offer.closest("details");
    const search = fold.querySelector("[data-filter]");
    const field = stepperOf(addSkill(offer.dataset.skill));
    fill(field, 1);
    fill(search, "");
    fold.open = false;
    show();
    // On a phone, focus in the field would bring up the keyboard for what is usually a tap or two on +.
    (isByKeyboard ? field : fold.querySelector("summary")).focus({ preventScroll: true });
    field.scrollIntoView({ block: "center" });
  }
  on("click", ({ target, detail: clicks }) => {
    const offer = target.closest("button[data-skill]");
    if (offer) pick(offer, !clicks);
  });
  on("keydown", ({ key, target }) => {
    if (key !== "Enter" || !target.matches(".add-skill [data-filter]") || !target.value.trim()) return;
    const found = all("button[data-skill]:not([hidden])");
    const wanted = target.value.trim().toLowerCase();
    const best = found.find((each) => each.textContent.trim().toLowerCase().startsWith(wanted)) ?? found[0];
    if (best) pick(best, true);
  });

  on("draft:field", ({ detail: { name } }) => {
    const [, skillId] = name.match(/^(?:level|offset)-(.+)/) ?? [];
    if (skillId && offerOf(skillId)) addSkill(skillId);
  });

  // A new character's weapons and counters are in fields of the form. The server draws those that a draft brings back.
  on("input", ({ target }) => {
    if (!target.matches("[data-unsaved-items]")) return;
    postFromPage(`${location.pathname}?list=${target.name}`, { values: { [target.name]: target.value } });
  });
  on("htmx:afterSettle", ({ target }) => {
    target.querySelector(":scope > [data-unsaved-items]")?.form.dispatchEvent(new Event("draft:changed", { bubbles: true }));
    show();
  });

  show();
  return { signed, readTotal, totalOf, setTotal, markSaved, show, hasSkill: (skillId) => Boolean(rowOf(skillId) ?? offerOf(skillId)) };
})();
