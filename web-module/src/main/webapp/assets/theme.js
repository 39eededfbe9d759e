// Runs before the first paint, so that the default theme does not flash before the selected one.
document.documentElement.style.colorScheme = localStorage.getItem("waybill-theme") ?? "";
