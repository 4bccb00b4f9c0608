// What the three pieces share. Python defines `figure` above this script.
// Labels reach the page only as text nodes and attribute values, never as markup.

const { colours } = figure;
const card = document.body;
for (const name in colours) card.style.setProperty(`--${name}`, colours[name]);

const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
const sum = (count, term) => Array.from({ length: count }, (_, i) => term(i)).reduce((s, t) => s + t, 0);
const signed = (text) => text.replaceAll("-", "−");
// Four significant figures, but a whole number such as 11354 in full.
const show = (value) => signed(String(Number(value.toPrecision(clamp(Math.abs(value).toFixed().length, 4, 7)))));
const polyline = (corners) => `M${corners.join("L")}`;

function attach(parent, element, attributes = {}, text = "") {
  for (const name in attributes) element.setAttribute(name, attributes[name]);
  element.textContent = text;
  return parent.appendChild(element);
}
const add = (parent, tag, ...rest) => attach(parent, document.createElement(tag), ...rest);
const draw = (parent, tag, ...rest) =>
  attach(parent, document.createElementNS("http://www.w3.org/2000/svg", tag), ...rest);

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = getComputedStyle(card).font;
const textWidth = (text) => ruler.measureText(text).width;

function addButton(parent, name, action) {
  const button = add(parent, "button", { type: "button" }, name);
  button.onclick = action;
  return button;
}

function addRange(parent, name, attributes, action) {
  const label = add(parent, "label");
  add(label, "span", {}, name);
  // Without autocomplete="off", Back would restore the thumb and not its picture.
  const input = add(label, "input", { type: "range", autocomplete: "off", ...attributes });
  input.oninput = action;
  return input;
}

/** Add the strip of numbers, and return a function that fills it from [name, text] pairs. */
function addReadout() {
  const strip = add(card, "div", { class: "readout", role: "status" });
  let last;
  return (rows) => {
    if (String(rows) === last) return; // Or a screen reader would say it again.
    last = String(rows);
    strip.replaceChildren();
    strip.style.setProperty("--wide", Math.min(rows.length, 6));
    strip.style.setProperty("--narrow", rows.length === 4 ? 2 : Math.min(rows.length, 3));
    for (const [name, text] of rows) add(add(strip, "div", {}, `${name} `), "b", { "data-readout": name }, text);
  };
}

/** Call `begin(event)` when a drag starts; it returns the function to call on each move. */
function onDrag(element, begin) {
  element.onpointerdown = (down) => {
    if (down.button) return;
    element.setPointerCapture(down.pointerId);
    const move = begin(down);
    element.onpointermove = (event) => {
      if (event.pointerId === down.pointerId) move(event.clientX - down.clientX, event.clientY - down.clientY);
    };
    element.onlostpointercapture = () => (element.onpointermove = null);
  };
}

/** Call `render` now and whenever the width changes, and keep the frame as tall as the card. */
function onResize(render) {
  let width = 0;
  const fit = () => {
    if (!card.clientWidth) return; // Hidden, as in a folded solution.
    if (width !== card.clientWidth) render();
    width = card.clientWidth;
    if (frameElement) frameElement.style.height = `${Math.ceil(card.getBoundingClientRect().height)}px`;
  };
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(card);
  addEventListener("resize", fit);
  fit();
}

/** Keep every k-th tick, for the smallest k at which neighbours have `room`. */
function thinned(ticks, length, room) {
  for (let k = 1; ; k++) {
    const zero = Math.max(0, ticks.findIndex(([, name]) => name === "0"));
    const kept = ticks.filter((_, i) => (i - zero) % k === 0);
    const clear = ([place, name], i) => !i || Math.abs(place - kept[i - 1][0]) * length >= room(name, kept[i - 1][1]);
    if (kept.every(clear)) return kept;
  }
}

function shortened(text, room) {
  if (textWidth(text) <= room) return text;
  const letters = [...text];
  while (letters.length > 1 && textWidth(`${letters.join("")}…`) > room) letters.pop();
  return `${letters.join("")}…`;
}

/**
 * Draw axes that fill the width of `plot`, and return the box inside them.
 * An axis is {label, ticks, named}, and a tick is [place from 0 to 1, text].
 * A non-zero `shape` fixes the box's height over its width; otherwise it is at `least` so tall.
 */
function drawAxes(plot, { x, y, shape, least = 190 }, description, tallest = 320) {
  plot.querySelector(".axes")?.remove();
  const holder = add(plot, "div", { class: "axes" });
  const full = plot.clientWidth;
  const fitted = (axis) => (axis?.ticks ?? []).map(([place, name]) => [place, shortened(name, full * 0.36)]);
  const widest = (ticks) => Math.max(0, ...ticks.map(([, name]) => textWidth(name)));
  let [across, up] = [fitted(x), fitted(y)];

  // The y label stands above its axis, where it can wrap and costs no width.
  if (y?.label) add(holder, "p", {}, y.label);
  const svg = draw(holder, "svg", { role: "img", "aria-label": description });
  let left = x ? Math.ceil(widest(up)) + 9 : 0;
  let width = full - left - (x ? 6 : 0);
  let height = shape ? width * shape : clamp(full * 0.66, least, tallest);
  if (y?.named && !shape) height = Math.max(height, 17 * up.length);
  if (shape && height > tallest) {
    left += (width - tallest / shape) / 2;
    [width, height] = [tallest / shape, tallest];
  }
  const upright = x?.named && widest(across) + 6 > width / across.length;
  const top = x ? 9 : 0;
  const bottom = !x ? 0 : upright ? widest(across) + 10 : 22;
  svg.setAttribute("width", full);
  svg.setAttribute("height", Math.ceil(top + height + bottom));

  if (x) {
    const base = top + height;
    const inside = (middle, name) => clamp(middle, textWidth(name) / 2, full - textWidth(name) / 2);
    across = thinned(across, width, (one, other) => (upright ? 14 : (textWidth(one) + textWidth(other)) / 2 + (x.named ? 4 : 14)));
    for (const [place, name] of across) {
      const at = left + place * width;
      draw(svg, "path", { d: `M${at},${base}v4`, stroke: colours.guide });
      const where = upright
        ? { transform: `translate(${at + 4},${base + 7}) rotate(-90)`, "text-anchor": "end" }
        : { x: inside(at, name), y: base + 18, "text-anchor": "middle" };
      draw(svg, "text", where, name);
    }
    for (const [place, name] of thinned(up, height, () => (y.named ? 14 : 22))) {
      const at = base - place * height;
      draw(svg, "path", { d: `M${left},${at}h${width}`, stroke: "#edf0f3" });
      draw(svg, "text", { x: left - 7, y: at + 4, "text-anchor": "end" }, name);
    }
    draw(svg, "path", { d: `M${left},${top}V${base}h${width}`, stroke: colours.guide, fill: "none" });
    add(holder, "p", { class: "xlabel", style: `padding-left: ${x.label && !shape ? left : 0}px` }, x.label);
  }
  const area = draw(svg, "svg", { x: left, y: top, width, height, class: "area" });
  const above = svg.getBoundingClientRect().top - plot.getBoundingClientRect().top;
  return { area, left, top: top + above, width, height };
}

/** Write `text` as near to (x, y) as it can stand without leaving the box. */
function drawLabel({ area, width, height }, text, x, y, fill, style = "") {
  const half = textWidth(text) * 0.55 + 1;
  const where = { x: clamp(x, half, width - half), y: clamp(y + 4, 14, height - 5), "text-anchor": "middle" };
  draw(area, "text", { ...where, class: "halo", style: `fill: ${fill}; ${style}` }, text);
}

