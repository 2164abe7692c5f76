// The pictures that tasks describe as data. Series differ in shape as well as in colour.

// Narrower on a phone, where scaling it down would shrink its text.
const WIDTH = Math.max(340, Math.min(460, innerWidth - 40));
const MOST_NAMED = 8;
const SHAPES = ["●", "■", "▲", "◆", "▼", "★", "✚"];
const colour = (series) => `var(--series-${series % 5})`;
const shape = (series) => SHAPES[series % SHAPES.length];

function drawExhibit(exhibit) {
  if (exhibit.kind === "difference") return drawDifference(exhibit);
  const series = exhibit.series.map((each) => ({
    ...each,
    points: each.points.filter((point) => known(point.x) && (exhibit.kind !== "plane" || known(point.y))),
  }));
  const draw = { rows: drawRows, shares: drawShares, plane: drawPlane }[exhibit.kind];
  const [height, parts] = draw({ ...exhibit, series });
  const legend = series.map(({ name }, n) =>
    name && el("span", {}, el("b", { style: `color: ${colour(n)}` }, shape(n)), ` ${name}`));
  return el(
    "figure",
    {},
    el("figcaption", {}, exhibit.title),
    el("div", { class: "legend" }, legend),
    svg("svg", { viewBox: `0 0 ${WIDTH} ${height}`, role: "img", "aria-label": inWords(series) }, parts),
    exhibit.note && el("small", {}, exhibit.note),
  );
}

function drawDifference({ title, runs }) {
  const words = runs.map(([expected, heard]) =>
    expected === heard
      ? `${expected} `
      : [expected && el("del", {}, expected), " ", heard && el("ins", {}, heard), " "]);
  return el("p", { class: "difference" }, el("small", {}, title), el("br"), words);
}

function describe(name, point) {
  const values = [point.x, point.y].filter(known).map(figure).join(", ");
  const range = known(point.low) && known(point.high) ? ` (${figure(point.low)} to ${figure(point.high)})` : "";
  return `${[name, point.label].filter(Boolean).join(", ")}: ${values}${range}`;
}

const inWords = (series) =>
  series.flatMap(({ name, points }) => points.map((point) => describe(name, point))).slice(0, 60).join("; ");

/** From values to places, with round ticks. A given range widens to take in the values. */
function scale(values, range, from, to) {
  const numbers = [...values.filter(known), ...(range ?? [])];
  let [least, most] = numbers.length ? [Math.min(...numbers), Math.max(...numbers)] : [0, 1];
  if (least === most) [least, most] = [least && least - 0.5, most + 0.5];
  const power = 10 ** Math.floor(Math.log10((most - least) / 5));
  const step = power * [1, 2, 5, 10].find((times) => (most - least) / (power * times) <= 6);
  [least, most] = [Math.floor(least / step + 1e-6) * step, Math.ceil(most / step - 1e-6) * step];
  const place = (value) => from + ((value - least) / (most - least)) * (to - from);
  place.ticks = Array.from({ length: Math.round((most - least) / step) + 1 }, (_, n) =>
    Number((least + n * step).toFixed(9)));
  return place;
}

const label = (x, y, words, anchor = "middle", more = {}) =>
  svg("text", { x, y, "text-anchor": anchor, "dominant-baseline": "central", ...more }, words);

const line = (x1, y1, x2, y2, more) => svg("line", { x1, y1, x2, y2, ...more });

function dot(x, y, number, name, point, size = 14) {
  const style = `fill: ${point.marked ? "var(--fail)" : colour(number)}; font-size: ${size}px`;
  const sign = label(x, y, point.marked ? "✕" : shape(number), "middle", { style });
  return svg("g", {}, svg("title", {}, describe(name, point)), sign);
}

function xAxis(x, bottom, title) {
  const middle = (x(x.ticks[0]) + x(x.ticks.at(-1))) / 2;
  return [
    x.ticks.map((tick) => [line(x(tick), 4, x(tick), bottom, { class: "grid" }), label(x(tick), bottom + 10, tick)]),
    label(middle, bottom + 27, title),
  ];
}

/** The labels down the left side, and the room that they take. */
function rowLabels(series, height) {
  const names = [...new Set(series.flatMap(({ points }) => points.map((point) => point.label ?? "")))];
  const left = 14 + 6.8 * Math.min(32, Math.max(2, ...names.map((name) => name.length)));
  const middle = (name) => 4 + (names.indexOf(name ?? "") + 0.5) * height;
  const short = (name) => (name.length > 32 ? `${name.slice(0, 15)}…${name.slice(-16)}` : name);
  const parts = names.map((name) => label(left - 10, middle(name), [short(name), svg("title", {}, name)], "end"));
  return { left, middle, bottom: 4 + names.length * height, parts };
}

function drawRows(chart) {
  const { series } = chart;
  const rows = rowLabels(series, 12 + 11 * series.length);
  const values = series.flatMap(({ points }) => points.flatMap(({ x, low, high }) => [x, low, high]));
  const x = scale(values, chart.x_range, rows.left, WIDTH - 14);
  const height = (point, n) => rows.middle(point.label) + 11 * (n - (series.length - 1) / 2);
  const curves = series.map(({ points, joined }, n) => joined && svg("polyline", {
    points: points.map((point) => `${x(point.x)},${height(point, n)}`).join(" "),
    stroke: colour(n),
    "stroke-dasharray": "2 3",
    fill: "none",
  }));
  const dots = series.map(({ name, points }, n) => points.map((point) => {
    const y = height(point, n);
    const bar = known(point.low) && known(point.high) &&
      line(x(point.low), y, x(point.high), y, { stroke: colour(n), "stroke-width": 2 });
    return [bar, dot(x(point.x), y, n, name, point)];
  }));
  return [rows.bottom + 36, [xAxis(x, rows.bottom, chart.x_label), rows.parts, curves, dots]];
}

function drawShares(chart) {
  const rows = rowLabels(chart.series, 26);
  const x = scale([], [0, 1], rows.left, WIDTH - 14);
  const totals = new Map();
  const filled = new Map();
  for (const point of chart.series.flatMap(({ points }) => points)) {
    totals.set(point.label, (totals.get(point.label) ?? 0) + point.x);
  }
  const bars = chart.series.map(({ name, points }, n) => points.filter(({ x }) => x).map((point) => {
    const start = filled.get(point.label) ?? 0;
    filled.set(point.label, start + point.x / totals.get(point.label));
    const [from, to, y] = [x(start), x(filled.get(point.label)), rows.middle(point.label)];
    const box = { x: from, y: y - 10, width: Math.max(1, to - from - 1), height: 20, fill: colour(n) };
    const share = Math.round((100 * point.x) / totals.get(point.label));
    const words = to - from > 48 ? `${shape(n)} ${share}%` : to - from > 13 && shape(n);
    return svg("g", {}, svg("title", {}, describe(name, point)), svg("rect", box),
      label((from + to) / 2, y, words, "middle", { class: "inside" }));
  }));
  return [rows.bottom + 36, [xAxis(x, rows.bottom, chart.x_label), rows.parts, bars]];
}

function drawPlane(chart) {
  const [left, bottom] = [58, 220];
  const all = chart.series.flatMap(({ points }) => points);
  const x = scale(all.map((point) => point.x), chart.x_range, left, WIDTH - 14);
  const y = scale(all.flatMap(({ y, low, high }) => [y, low, high]), chart.y_range, bottom, 10);
  const yAxis = y.ticks.map((tick) =>
    [line(left, y(tick), WIDTH - 14, y(tick), { class: "grid" }), label(left - 8, y(tick), tick, "end")]);
  const named = [];
  const marks = chart.series.map(({ name, points, joined, steps }, n) => {
    const stroke = { stroke: colour(n), "stroke-width": 1.5, fill: "none" };
    const corners = points.flatMap((point, at) => (steps ? [{ x: point.x, y: points[at - 1]?.y ?? 0 }, point] : point));
    const path = corners.map((point) => `${x(point.x)},${y(point.y)}`).join(" ");
    return [
      joined && svg("polyline", { points: path, ...stroke }),
      points.map((point) => {
        const [across, up] = [x(point.x), y(point.y)];
        // On a crowded chart, a point's name shows when it is pointed at.
        const free = all.length <= MOST_NAMED && !steps && !named.some(([a, b]) => Math.abs(a - across) < 130 && Math.abs(b - up) < 14);
        if (point.label && free) named.push([across, up]);
        const right = across > WIDTH / 2;
        return [
          known(point.low) && known(point.high) && line(across, y(point.low), across, y(point.high), stroke),
          dot(across, up, n, name, point, steps ? 8 : 14),
          point.label && free && label(across + (right ? -9 : 9), up + 9, point.label, right ? "end" : "start"),
        ];
      }),
    ];
  });
  const title = label(0, 0, chart.y_label, "middle", { transform: `translate(10 ${bottom / 2}) rotate(-90)` });
  return [bottom + 36, [xAxis(x, bottom, chart.x_label), yAxis, title, marks]];
}
