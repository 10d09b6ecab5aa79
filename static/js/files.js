// Upload forms.
for (const form of document.querySelectorAll("form.upload")) {
  // Choosing the same file again, after fixing it, must count as a change.
  form.querySelector("[type=file]").addEventListener("click", ({ target }) => {
    target.value = "";
    form.querySelector("#preview")?.replaceChildren();
  });
  if (form.method === "post") {
    form.addEventListener("submit", () => form.classList.add("is-sending"));
    addEventListener("pageshow", () => form.classList.remove("is-sending"));
  }
}
