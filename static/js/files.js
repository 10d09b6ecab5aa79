// Upload forms.

// Choosing the same file again, after fixing it or after a failed upload, must count as a change.
document.addEventListener("click", ({ target }) => {
  if (target.type !== "file") return;
  target.value = "";
  target.form.querySelector("#preview")?.replaceChildren();
});

// A file that is over its field's limit is refused at once, and not after a long upload.
document.addEventListener(
  "change",
  (event) => {
    const { files, dataset } = event.target;
    if (!dataset.maxMb || !(files[0]?.size > dataset.maxMb * 2 ** 20)) return;
    event.stopPropagation();
    event.target.value = "";
    say(`That file is over ${dataset.maxMb} MB. Save a smaller copy, and choose that.`);
  },
  { capture: true },
);

for (const form of document.querySelectorAll("form.upload")) {
  const file = form.querySelector("[type=file]");
  const preview = form.querySelector("#preview");
  if (preview) {
    runStep(form, file, preview);
  } else {
    form.addEventListener("submit", () => form.classList.add("is-sending"));
    addEventListener("pageshow", () => form.classList.remove("is-sending"));
  }
}

// The mapping step for a spreadsheet. The server caches the file, and sends `resend` if it needs the file again.
function runStep(form, file, preview) {
  let isAskedFor = false;
  let button;
  let isNewFile = false;
  file?.addEventListener("change", () => {
    preview.replaceChildren();
    isNewFile = true;
  });
  // Pasted stat blocks take the file's place. The preview of an earlier text must not be saved.
  form.querySelector("textarea")?.addEventListener("input", ({ inputType }) => {
    preview.replaceChildren();
    isNewFile = inputType === "insertFromPaste";
  });
  // On a phone, the mapping step starts below the bottom of the screen.
  preview.addEventListener("htmx:afterSettle", () => {
    if (isNewFile) form.scrollIntoView({ behavior: "instant" });
    isNewFile = false;
  });

  form.addEventListener("htmx:configRequest", ({ detail: { formData, triggeringEvent } }) => {
    button = triggeringEvent?.submitter;
    if (formData.has("upload") && !isAskedFor) formData.delete("file");
    isAskedFor = false;
    // An empty field means an unchanged guess. Don't send those: a wide file has thousands.
    for (const [name, value] of [...formData]) if (value === "") formData.delete(name);
    formData.set("open", [...preview.querySelectorAll("details[open]")].map((fold) => fold.id).join(" "));
  });
  form.addEventListener("resend", () => {
    const again = button;
    // Wait until the current request has ended.
    setTimeout(() => {
      isAskedFor = true;
      if (again?.isConnected) again.click();
      else htmx.trigger(form, "submit");
    });
  });

  // Enter would press the form's first button, whichever that is.
  preview.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
  });
  // Ignore the search box's change event on blur, since the reply would replace the row that is being tapped.
  preview.addEventListener("change", (event) => event.target.type === "search" && event.stopPropagation());
  preview.addEventListener("click", ({ target }) => {
    const goal = target.dataset.goTo && preview.querySelector(target.dataset.goTo);
    if (!goal) return;
    goal.focus({ preventScroll: true });
    goal.scrollIntoView({ behavior: "instant" });
  });
}
