const exactFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "long" });
const relativeFormat = new Intl.RelativeTimeFormat("en", { style: "narrow" });
const units = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];

function formatRelativeTime(date) {
  const seconds = (date - Date.now()) / 1000;
  const unit = units.find(([, length]) => Math.abs(seconds) >= length);
  return unit ? relativeFormat.format(Math.trunc(seconds / unit[1]), unit[0]) : "now";
}

/** Rewrites the server's UTC times in the viewer's zone. */
export function showTimes() {
  for (const time of document.querySelectorAll("time")) {
    const date = new Date(time.dateTime);
    const isRelative = time.classList.contains("relative");
    time.textContent = isRelative ? formatRelativeTime(date) : exactFormat.format(date);
    time.title = isRelative ? exactFormat.format(date) : time.dateTime;
  }
}
