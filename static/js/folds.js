// A closed fold in the call form or the challenge form says what it holds, so that nothing in it is sent unseen.
const folds = (() => {
  const textOf = (element) => element.textContent.trim();
  const isChoice = (input) => input.matches("[type=checkbox], [type=radio]");
  // A number field's `data-neutral` is the value at which it changes nothing.
  const isSet = (input) =>
    !input.disabled && (!isChoice(input) || input.checked) && !["", input.dataset.neutral].includes(input.value.trim());

  function describeOne(input, previous) {
    const label = textOf(input.labels[0]);
    if (input.matches("select")) return `${label}: ${textOf(input.selectedOptions[0])}`;
    if (input.matches("[role=spinbutton]")) return `${label}: ${input.value}`;
    const legend = input.closest("fieldset")?.querySelector("legend");
    return legend && input.name !== previous?.name ? `${textOf(legend)}: ${label}` : label;
  }

  // Put into words the inputs that are set.
  const describe = (inputs) =>
    inputs.filter(isSet).map((input, place, set) => describeOne(input, set[place - 1])).join(" · ");

  function sumUp(root, isSent = () => true) {
    for (const fold of root.querySelectorAll(".fold")) {
      const summary = fold.querySelector("summary");
      const note = summary.querySelector("small") ?? summary.appendChild(document.createElement("small"));
      note.textContent = describe([...fold.querySelectorAll("[name]")].filter(isSent));
    }
  }

  return { describe, sumUp };
})();
