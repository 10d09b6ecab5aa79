// Number fields (campaigns/templatetags/number_fields.py): − and + beside them, and the arrow keys. The server checks what is typed.
(() => {
  const on = (name, handler) => document.addEventListener(name, handler);
  const isNumberField = (element) => element.matches?.("input[role=spinbutton]");

  function step(input, by) {
    // An empty field steps from the value of the first filled field named in its `data-replaces`.
    const replaced = input.dataset.replaces?.split(" ").map((name) => input.form.elements[name].value.trim()).find(Boolean);
    const from = input.value.trim() || replaced || "0";
    // A modifier keeps its dice, and the number after them is stepped.
    const dice = ("takesDice" in input.dataset && from.match(/^.*d\d+/i)?.[0]) || "";
    const number = (dice ? from.slice(dice.length).replace(/\s/g, "") : from) || "0";
    if (!/^[-+]?\d+$/.test(number)) return say(`“${from}” is not a whole number.`);
    const [least, most] = ["min", "max"].map((end) => input.getAttribute(`aria-value${end}`));
    const to = Math.min(Math.max(Number(number) + by, least ?? -Infinity), most ?? Infinity);
    input.value = dice ? dice + (to > 0 ? `+${to}` : to || "") : to;
    for (const name of ["input", "change"]) input.dispatchEvent(new Event(name, { bubbles: true }));
  }

  on("click", ({ target }) => {
    const button = target.closest("[data-step]");
    if (button) step(button.parentElement.querySelector("input"), Number(button.dataset.step));
  });
  on("keydown", (event) => {
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!by || !isNumberField(event.target)) return;
    event.preventDefault();
    step(event.target, by);
  });

  // Select the number, so that typing replaces it. Otherwise typing 5 beside a 0 would give 50.
  on("focusin", ({ target }) => isNumberField(target) && target.select());
})();
