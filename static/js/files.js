// Upload forms.
for (const form of document.querySelectorAll("form.upload")) {
  const file = form.querySelector("[type=file]");
  const preview = form.querySelector("#preview");
  // Choosing the same file again, after fixing it, must count as a change.
  file.addEventListener("click", () => {
    file.value = "";
    preview?.replaceChildren();
  });
  if (preview) {
    runStep(form, file, preview);
  } else {
    form.addEventListener("submit", () => form.classList.add("is-sending"));
    addEventListener("pageshow", () => form.classList.remove("is-sending"));
  }
}

// The step after a spreadsheet is chosen. The server keeps the file for a while, and asks if it needs it again.
function runStep(form, file, preview) {
  let isAskedFor = false;
  let button;
  let isNewFile = false;
  file.addEventListener("change", () => {
    preview.replaceChildren();
    isNewFile = true;
  });
  // On a phone, the step begins below the foot of the screen.
  preview.addEventListener("htmx:afterSettle", () => {
    if (isNewFile) form.scrollIntoView({ behavior: "instant" });
    isNewFile = false;
  });

  form.addEventListener("htmx:configRequest", ({ detail: { formData, triggeringEvent } }) => {
    button = triggeringEvent?.submitter;
    if (formData.has("upload") && !isAskedFor) formData.delete("file");
    isAskedFor = false;
    // An empty field is a guess left as it was, and a wide file has thousands.
    for (const [name, value] of [...formData]) if (value === "") formData.delete(name);
    formData.set("open", [...preview.querySelectorAll("details[open]")].map((fold) => fold.id).join(" "));
  });
  form.addEventListener("resend", () => {
    const again = button;
    // Once the request that is being answered has ended.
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
  // Leaving the search box changes nothing, and a reply would replace the row that is being tapped.
  preview.addEventListener("change", (event) => event.target.type === "search" && event.stopPropagation());
  preview.addEventListener("click", ({ target }) => {
    const goal = target.dataset.goTo && preview.querySelector(target.dataset.goTo);
    if (!goal) return;
    goal.focus({ preventScroll: true });
    goal.scrollIntoView({ behavior: "instant" });
  });
}
