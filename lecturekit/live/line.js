// A line over data. Python defines `derivedLine` above, from the SymPy derivation.

const movingLine = figure.move === "line";
const m = figure.a.length;
const mean = (values) => sum(m, (i) => values[i]) / m;

/** The least-squares line as a function. The formula's raw sums cancel badly, so centre first. */
function fitLine(a, c) {
  const [aMean, cMean] = [mean(a), mean(c)];
  const { slope, intercept } = derivedLine(a.map((v) => v - aMean), c.map((v) => v - cMean), m);
  return (x) => cMean + intercept + slope * (x - aMean);
}

/** An axis that holds `values` with a margin on each side, and has round ticks. */
function makeAxis(values, margin, label) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const spread = most - least > 1e-13 * Math.abs(most) ? most - least : Math.abs(most) || 1;
  const span = spread * (1 + 2 * margin);
  // Room is made on both sides, but positive data is given no negative room.
  const low = Math.max((least + most - span) / 2, least > 0 ? 0 : -Infinity);
  const power = 10 ** Math.floor(Math.log10(span / 8));
  const step = power * [1, 2, 5, 10].find((k) => k * power >= span / 8);
  const place = (value) => (value - low) / span;
  const ticks = [];
  for (let k = Math.ceil(low / step); k * step <= low + span; k++) {
    ticks.push([place(k * step), signed(String(Number((k * step).toPrecision(14))))]);
  }
  return { label, ticks, place, low, span, limit: (value) => clamp(value, low, low + span) };
}

const original = fitLine(figure.a, figure.c);
const opening = fitLine(figure.a, figure.guess);
const heights = [...figure.c, ...figure.a.map(original), ...(movingLine ? figure.guess : [])];
const x = makeAxis(figure.a, movingLine ? 0.14 : 0.5, figure.labels[0]);
const y = makeAxis(heights, movingLine ? 0.15 : 0.4, figure.labels[1]);
const gripsOn = (line) => [0.2, 0.8].map((k) => x.low + k * x.span).map((at) => [at, line(at)]);

let spots; // What the reader moves, as [x, y]: the line's two grips, or the data.
let chosen = 0;
let record;
let box;

const hint = add(card, "p", { class: "hint" });
hint.textContent = movingLine
  ? "Drag the line or its rings, or use the arrow keys on a ring, to shrink the total area of the squares."
  : "Drag any point, or move it with the arrow keys (Enter picks the next). Leverage, from 0 to 1, is how closely the line follows the ringed point.";
const plot = add(card, "div", { class: "plot" });
plot.style.setProperty("--dot", m > 20 ? "9px" : "13px");
const report = addReadout();
const controls = add(card, "div", { class: "controls" });
if (movingLine) addButton(controls, "Show the best line", () => ((spots = gripsOn(original)), render(false)));
addButton(controls, "Reset", () => (reset(), render()));

function reset() {
  spots = movingLine ? gripsOn(opening) : figure.a.map((value, i) => [value, figure.c[i]]);
  record = Infinity;
}
reset();

const pixel = (across, up) => [x.place(across) * box.width, (1 - y.place(up)) * box.height];

function moveTo(across, up) {
  spots[chosen] = [movingLine ? spots[chosen][0] : x.limit(across), y.limit(up)];
  render();
}

// An unseen band along the line, by which it slides up and down.
const band = movingLine && add(plot, "div", { class: "grab" });
if (band) {
  onDrag(band, () => {
    const from = spots;
    return (_, lower) => {
      const heights = from.map(([, up]) => up);
      const [least, most] = [y.low - Math.min(...heights), y.low + y.span - Math.max(...heights)];
      const rise = clamp((-lower / box.height) * y.span, Math.min(least, 0), Math.max(most, 0));
      spots = from.map(([across, up]) => [across, up + rise]);
      render();
    };
  });
}

function placeBand(line) {
  const ends = [0.06, 1].map((share) => x.low + share * x.span); // The margin still scrolls the page.
  const [left, right] = ends.map((at) => pixel(at, line(at)));
  const corners = [[left, -14], [right, -14], [right, 14], [left, 14]];
  for (const side of ["left", "top", "width", "height"]) band.style[side] = `${box[side]}px`;
  band.style.clipPath = `polygon(${corners.map(([[u, v], reach]) => `${u}px ${v + reach}px`)})`;
}

const handles = spots.map((_, i) => {
  const name = movingLine ? `${["Left", "Right"][i]} end of the line` : `Point ${i + 1} of ${m}`;
  const handle = add(plot, "div", {
    class: movingLine ? "handle grip" : "handle",
    role: "slider",
    "aria-label": name,
    "aria-orientation": "vertical",
    "aria-valuemin": y.low,
    "aria-valuemax": y.low + y.span,
  });
  handle.onfocus = () => ((chosen = i), render(false));
  handle.onkeydown = (event) => {
    const arrow = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key];
    if (event.key === "Enter") {
      handles.at((i + (event.shiftKey ? -1 : 1)) % handles.length).focus();
    } else if (arrow) {
      const [right, up] = movingLine ? [0, arrow[0] + arrow[1]] : arrow;
      const step = (event.shiftKey ? 0.05 : 0.01) / (movingLine ? 2 : 1);
      moveTo(spots[i][0] + right * step * x.span, spots[i][1] + up * step * y.span);
    } else return;
    event.preventDefault();
  };
  handle.onmousedown = (event) => event.preventDefault(); // The drag below sets the focus.
  onDrag(handle, (down) => {
    // Handles may overlap, so take the nearest, not the topmost.
    const distances = handles.map((each) => {
      const { left, top, width, height } = each.getBoundingClientRect();
      return Math.hypot(left + width / 2 - down.clientX, top + height / 2 - down.clientY);
    });
    chosen = distances.indexOf(Math.min(...distances));
    handles[chosen].focus({ preventScroll: true, focusVisible: false });
    const [across, up] = [spots[chosen][0], y.limit(spots[chosen][1])];
    return (right, lower) => moveTo(across + (right / box.width) * x.span, up - (lower / box.height) * y.span);
  });
  return handle;
});

function drawLine(line, style) {
  const d = polyline([x.low, x.low + x.span].map((at) => pixel(at, line(at))));
  draw(box.area, "path", { d, ...style });
}

/** Redraw everything. Only the reader's own moves count towards their `record`. */
function render(byReader = true) {
  const [a, c] = movingLine ? [figure.a, figure.c] : [0, 1].map((k) => spots.map((spot) => spot[k]));
  const [[x0, y0], [x1, y1]] = spots;
  const line = movingLine ? (at) => y0 + ((y1 - y0) * (at - x0)) / (x1 - x0) : fitLine(a, c);
  box.area.replaceChildren();
  handles.forEach((handle, i) => {
    const [left, top] = pixel(spots[i][0], y.limit(spots[i][1]));
    Object.assign(handle.style, { left: `${box.left + left}px`, top: `${box.top + top}px` });
    Object.assign(handle.dataset, { x: spots[i][0], y: spots[i][1] });
    handle.tabIndex = movingLine || i === chosen ? 0 : -1;
    handle.classList.toggle("chosen", !movingLine && i === chosen);
    handle.setAttribute("aria-valuenow", spots[i][1]);
    handle.setAttribute("aria-valuetext", spots[i].map((v, k) => `${figure.labels[k]} ${show(v)}`).join(", "));
  });
  if (Math.max(...a) - Math.min(...a) < 1e-9 * x.span) {
    return report([["no single best line", "the points stand one above another"]]);
  }

  if (band) placeBand(line);
  else drawLine(original, { stroke: colours.guide, "stroke-width": 1.5, "stroke-dasharray": "6 5" });
  a.forEach((at, i) => {
    const [[left, top], [, onLine]] = [pixel(at, c[i]), pixel(at, line(at))];
    const side = Math.abs(onLine - top);
    if (movingLine) {
      const corner = { x: left + side > box.width ? left - side : left, y: Math.min(top, onLine) };
      const paint = { fill: `${colours.residual}22`, stroke: `${colours.residual}77` };
      draw(box.area, "rect", { ...corner, width: side, height: side, ...paint });
    }
    draw(box.area, "path", { d: `M${left},${top}V${onLine}`, stroke: colours.residual, "stroke-width": 2 });
  });
  drawLine(line, { stroke: colours.fit, "stroke-width": 2.5 });
  for (let i = 0; movingLine && i < m; i++) {
    const [cx, cy] = pixel(a[i], c[i]);
    draw(box.area, "circle", { cx, cy, r: 5, fill: colours.data, stroke: "#fff" });
  }

  const tidy = (value, size) => (Math.abs(value) < 1e-6 * size ? 0 : value); // Hide rounding error.
  const score = (model) => tidy(sum(m, (i) => (c[i] - model(a[i])) ** 2), 1e-5 * y.span ** 2);
  const slope = tidy(line(x.low + x.span) - line(x.low), y.span) / x.span;
  const intercept = tidy(line(x.low) - slope * x.low, y.span);
  const rows = [["slope", slope], ["intercept", intercept], ["E₂", score(line)]];
  if (movingLine) {
    if (byReader) record = Math.min(record, score(line));
    rows.push(["your lowest", record], ["lowest possible", score(original)]);
  } else {
    // Leverage: how far the line rises at a point when that point alone rises by 1.
    rows.push(["leverage", fitLine(a, a.map((_, i) => Number(i === chosen)))(a[chosen])]);
  }
  report(rows.map(([name, value]) => [name, show(value)]));
}

onResize(() => {
  box = drawAxes(plot, { x, y, least: 250 }, figure.alt, 340);
  render(record === Infinity);
});
