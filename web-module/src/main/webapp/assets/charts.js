const region = document.querySelector(".charts");
const formatCount = new Intl.NumberFormat("en", { notation: "compact" }).format;
const formatTime = new Intl.DateTimeFormat(undefined, { timeStyle: "short" }).format;
const units = [["h", 3600000], ["min", 60000], ["s", 1000]];

function formatDuration(ms) {
  const [unit, length] = units.find(([, length]) => ms >= length) ?? ["ms", 1];
  return `${Number((ms / length).toPrecision(2))} ${unit}`;
}

const createPercentileChart = (name) => ({ format: formatDuration, lines: [["Median", `${name}P50Ms`, "blue"], ["95th percentile", `${name}P95Ms`, "amber"]] });
const chartKinds = {
  throughput: { format: formatCount, filled: true, lines: [["Succeeded", "succeeded", "green"], ["Failed", "failed", "red"]] },
  wait: createPercentileChart("wait"),
  run: createPercentileChart("run"),
};

// A canvas cannot read light-dark(), so the browser resolves each colour on an element first.
function resolveColor(name) {
  region.style.outlineColor = `var(--${name})`;
  return getComputedStyle(region).outlineColor;
}

function createChart(element) {
  const { format, filled, lines } = chartKinds[element.dataset.chart];
  const axis = { stroke: () => resolveColor("quiet"), grid: { stroke: () => resolveColor("line"), width: 1 }, ticks: { show: false }, font: "11px Inter, system-ui" };
  const getSize = () => ({ width: element.clientWidth, height: 170 });
  const options = {
    ...getSize(),
    padding: [14, 30, 0, 0],
    cursor: { y: false, drag: { x: false } },
    scales: { y: { range: (plot, min, max) => [0, Math.max(max * 1.1, filled ? 4 : 1)] } },
    axes: [
      { ...axis, size: 28, space: 70, incrs: [60, 120, 300, 600, 900, 1800], values: (plot, ticks) => ticks.map((seconds) => formatTime(seconds * 1000)) },
      { ...axis, size: 58, values: (plot, ticks) => ticks.map(format) },
    ],
    series: [
      { class: "when" },
      ...lines.map(([label, , colorName]) => ({
        label,
        stroke: () => resolveColor(colorName),
        fill: filled ? () => resolveColor(colorName).replace(")", ", 0.12)") : undefined,
        width: 1.75,
        // A minute with no neighbours has no line, so it gets a dot.
        points: { size: 5, filter: (plot, series) => plot.data[series].flatMap((value, i, all) => (value != null && (all[i - 1] ?? all[i + 1]) == null ? [i] : [])) },
        value: (plot, value, series, cursor) => {
          const displayedValue = cursor == null ? plot.data[series].at(-1) : value;
          return displayedValue == null ? "–" : format(displayedValue);
        },
      })),
    ],
  };
  const plot = new uPlot(options, [[], [], []], element);
  new ResizeObserver(() => plot.setSize(getSize())).observe(element);
  return (minutes) => plot.setData([minutes.map((minute) => Date.parse(minute.start) / 1000), ...lines.map(([, key]) => minutes.map((minute) => minute[key]))]);
}

const chartSetters = [...region.querySelectorAll(".chart")].map(createChart);
let latestMinutes = [];
const drawCharts = () => chartSetters.forEach((setChartData) => setChartData(latestMinutes));

// Drops leading empty minutes, which would compress the time axis on a new server.
function trimLeadingEmptyMinutes(minutes) {
  const first = minutes.findIndex((minute) => minute.succeeded + minute.failed > 0);
  return minutes.slice(Math.max(0, Math.min(first, minutes.length - 10)));
}

// The last minute is incomplete, so its counts are extrapolated from the previous minute.
function extrapolateLastMinute(minutes, now) {
  const [previous, last] = minutes.slice(-2);
  const missingFraction = Math.min(1, Math.max(0, 1 - (now - Date.parse(last.start)) / 60000));
  for (const key of ["succeeded", "failed"]) last[key] += Math.round(previous[key] * missingFraction);
  return minutes;
}

async function refreshCharts() {
  if (!document.hidden) {
    // The page's own refresh reports an unreachable server or an expired session.
    const response = await fetch(region.dataset.source, { headers: { "HX-Request": "true" } }).catch(() => null);
    if (response?.status === 200) {
      latestMinutes = trimLeadingEmptyMinutes(extrapolateLastMinute((await response.json()).minutes, Date.parse(response.headers.get("Date"))));
    }
    drawCharts();
  }
  setTimeout(refreshCharts, 5000);
}

document.getElementById("theme").addEventListener("click", () => requestAnimationFrame(drawCharts));
refreshCharts();
