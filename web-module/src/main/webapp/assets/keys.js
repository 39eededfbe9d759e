const helpDialog = document.getElementById("keys");
const getCurrentRow = () => document.activeElement.closest("tbody tr");

function moveFocus(rowOffset) {
  const rows = [...document.querySelectorAll("tbody tr")];
  rows[Math.max(0, rows.indexOf(getCurrentRow()) + rowOffset)]?.querySelector("a")?.focus();
}

function focusSearch() {
  const searchInput = document.getElementById("search");
  if (searchInput) searchInput.focus();
  else location.assign("/waybill/jobs#search");
}

const commands = {
  "/": focusSearch,
  "?": () => helpDialog.showModal(),
  j: () => moveFocus(1),
  k: () => moveFocus(-1),
  x: () => getCurrentRow()?.querySelector("input")?.click(),
};

document.getElementById("show-keys").addEventListener("click", commands["?"]);
document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input:not([type=checkbox]), textarea, select");
  if (commands[event.key] && !isTyping && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    commands[event.key]();
  }
});
