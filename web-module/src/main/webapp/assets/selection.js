let lastClicked = null;

// Each button shows how many of the selected jobs it applies to.
function showSelection(form, checkboxes) {
  const selected = checkboxes.filter((checkbox) => checkbox.checked);
  const summary = form.querySelector("#ticked");
  summary.dataset.idle ??= summary.textContent;
  summary.textContent = selected.length ? `${selected.length} selected` : summary.dataset.idle;
  form.querySelector("#tick-all").checked = selected.length === checkboxes.length;
  for (const button of form.querySelectorAll("button[name=command]")) {
    const applicableCount = selected.filter((checkbox) => checkbox.dataset.commands.includes(button.value)).length;
    button.dataset.label ??= button.textContent;
    button.textContent = applicableCount ? `${button.dataset.label} ${applicableCount}` : button.dataset.label;
    button.disabled = !applicableCount;
  }
}

document.addEventListener("click", ({ target, shiftKey }) => {
  if (!target.matches(".tick input")) return;
  const checkboxes = [...target.form.querySelectorAll("input[name=id]")];
  let range = [];
  if (target.id === "tick-all") {
    range = checkboxes;
  } else if (shiftKey && checkboxes.includes(lastClicked)) {
    const endIndexes = [checkboxes.indexOf(lastClicked), checkboxes.indexOf(target)];
    range = checkboxes.slice(Math.min(...endIndexes), Math.max(...endIndexes) + 1);
  }
  range.forEach((checkbox) => (checkbox.checked = target.checked));
  lastClicked = target;
  showSelection(target.form, checkboxes);
});

document.addEventListener("submit", (event) => {
  if (event.target.querySelector("#ticked") && !confirm(`${event.submitter.textContent} of the selected jobs?`)) {
    event.preventDefault();
  }
});
