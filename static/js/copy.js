// <button data-copy="id"> copies that element's text, and says so in #id-copied.
// The clipboard API needs a secure context, which http://192.168.x.x is not.
document.addEventListener("click", ({ target }) => {
  const id = target.dataset.copy;
  if (!id) return;
  const source = document.getElementById(id);
  if (source.matches("textarea")) {
    source.focus();
    source.setSelectionRange(0, source.value.length);
  } else {
    getSelection().selectAllChildren(source);
  }
  document.getElementById(`${id}-copied`).textContent = document.execCommand("copy")
    ? "Copied. Paste it into your chat."
    : "It is selected. Copy it from your browser’s menu.";
});
