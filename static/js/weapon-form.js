// A weapon's form shows the fields that its effect uses. A field that is put away keeps its value.
(() => {
  function arrange() {
    const picked = document.querySelector("#dialog [name=effect]:checked")?.value;
    for (const part of document.querySelectorAll("#dialog [data-effect]")) {
      part.hidden = part.dataset.effect !== picked;
    }
  }
  document.addEventListener("change", arrange);
  document.addEventListener("htmx:afterSwap", arrange);
})();
