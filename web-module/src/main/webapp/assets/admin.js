import { showTimes } from "./times.js";
import "./keys.js";
import "./selection.js";

const offlineBanner = document.getElementById("offline");

// A refresh must not replace a region that has focus, a selection or unsaved input.
function isInUse(region) {
  const selection = getSelection();
  return (
    document.hidden ||
    region.querySelector(":focus-visible, :active, select:focus, select:valid, input:checked, details[open]") !== null ||
    [...region.querySelectorAll("input[type=text], input:not([type]), textarea")].some((field) => field.value !== field.defaultValue) ||
    (!selection.isCollapsed && selection.containsNode(region, true))
  );
}

const getScrollContainers = () => [...document.querySelectorAll("#live :is(.scroll, .states, pre)")];
let scrollPositions = [];

document.addEventListener("htmx:beforeRequest", (event) => {
  if (isInUse(event.detail.elt)) event.preventDefault();
});
document.addEventListener("htmx:beforeSwap", (event) => {
  if (isInUse(event.detail.target)) event.detail.shouldSwap = false;
  // A response without the region is an error page, so the current content is kept.
  const failed = event.detail.isError || !event.detail.serverResponse.includes('id="live"');
  if (failed) event.detail.shouldSwap = false;
  offlineBanner.hidden = !failed;
  scrollPositions = getScrollContainers().map((container) => [container.scrollLeft, container.scrollTop]);
});
document.addEventListener("htmx:afterSwap", () => {
  showTimes();
  getScrollContainers().forEach((container, i) => scrollPositions[i] && container.scrollTo(...scrollPositions[i]));
});
for (const eventName of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(eventName, () => (offlineBanner.hidden = false));
}

document.getElementById("theme").addEventListener("click", () => {
  const style = document.documentElement.style;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
  localStorage.setItem("waybill-theme", style.colorScheme);
});

for (const button of document.querySelectorAll("button.copy")) {
  button.addEventListener("click", async () => {
    const code = button.closest("section").querySelector("pre");
    getSelection().selectAllChildren(code);
    // Browsers offer the clipboard only on localhost and over HTTPS.
    button.textContent = await (navigator.clipboard?.writeText(code.textContent) ?? Promise.reject()).then(
      () => "Copied",
      () => "Selected",
    );
  });
}

// On a phone the navigation is one row that scrolls.
const currentLink = document.querySelector(".side [aria-current]");
currentLink?.parentElement.scrollTo({ left: currentLink.offsetLeft - innerWidth / 2 + currentLink.offsetWidth / 2 });

for (const field of document.querySelectorAll("input[type=hidden][name=zone]")) {
  field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}
showTimes();

// Some browsers keep a no-store page in the back/forward cache. The session may have ended since.
addEventListener("pageshow", (event) => {
  if (event.persisted) {
    document.body.replaceChildren();
    location.reload();
  }
});
