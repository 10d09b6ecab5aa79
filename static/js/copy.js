// Copies a text box. The clipboard API needs a secure context, which http://192.168.x.x is not.
document.addEventListener("click", ({ target }) => {
  if (!target.dataset.copy) return;
  const box = document.getElementById(target.dataset.copy);
  box.focus();
  box.setSelectionRange(0, box.value.length);
  document.getElementById("copied").textContent = document.execCommand("copy")
    ? "Copied. Paste it into your chat."
    : "It is selected. Copy it from your browser’s menu.";
});
