// Every tap on the + or − of hero points or of a counter counts, however quick.
// htmx would send one request at a time for a button.
document.addEventListener("click", ({ target }) => {
  if (!target.dataset.count) return;
  const values = { key: newKey() };
  if (target.name) values[target.name] = "on";
  postFromPage(target.dataset.count, { values });
});
