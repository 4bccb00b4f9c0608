// The projection in three dimensions, with the column space as the floor.

const dot = (u, v) => sum(u.length, (i) => u[i] * v[i]);
const minus = (u, v) => u.map((value, i) => value - v[i]);
const length = (u) => Math.hypot(...u);
const radians = (degrees) => (degrees * Math.PI) / 180;

function angle(u, v) {
  const cosine = dot(u, v) / (length(u) * length(v));
  return `${((Math.acos(clamp(cosine, -1, 1)) * 180) / Math.PI).toFixed(0)}°`;
}

const [, , foot, tip] = figure.arrows.at(-1);
const origin = [0, 0, 0];
const everything = [...figure.floor, tip];
const centre = [0, 1, 2].map((k) => {
  const values = everything.map((point) => point[k]);
  return (Math.min(...values) + Math.max(...values)) / 2;
});
const radius = Math.max(...figure.floor.map((point) => length(minus(point, centre).slice(0, 2))));
const space = figure.floor.length > 2 ? "plane" : "line";

add(card, "p", { class: "hint" }, `Drag the picture, or use the sliders. The grey ${space} is the column space of A.`);
const plot = add(card, "div", { class: "plot turnable" });
add(plot, "div", { class: "grab" });
const sliders = add(card, "div", { class: "controls" });
const turn = addRange(sliders, "Turn", { min: -180, max: 180, value: 40 }, render);
const tilt = addRange(sliders, "Tilt", { min: -90, max: 90, value: 25 }, render);
const report = addReadout();
const controls = add(card, "div", { class: "controls" });
addButton(controls, "Show the right angle", () => lookFrom(0, 0));
addButton(controls, "Reset", () => lookFrom(turn.defaultValue, tilt.defaultValue));
let box;

function lookFrom(around, above) {
  [turn.value, tilt.value] = [around, above];
  render();
}

onDrag(plot, () => {
  const [around, above] = [turn.valueAsNumber, tilt.valueAsNumber];
  return (right, lower) => lookFrom(((around + right / 2 + 900) % 360) - 180, above + lower / 2);
});

function render() {
  const [t, s] = [radians(turn.value), radians(tilt.value)];
  const right = [Math.cos(t), -Math.sin(t), 0];
  const up = [Math.sin(t) * Math.sin(s), Math.cos(t) * Math.sin(s), Math.cos(s)];
  // As large as fits at this tilt, whatever the turn.
  const reach = radius * Math.abs(Math.sin(s)) + centre[2] * Math.cos(s);
  const scale = Math.min((box.width / 2 - 2) / radius, (box.height / 2 - 16) / reach);
  const pixel = (point) => {
    const offset = minus(point, centre);
    return [box.width / 2 + scale * dot(offset, right), box.height / 2 - scale * dot(offset, up)];
  };
  const trace = (points, style) => draw(box.area, "path", { d: polyline(points), fill: "none", ...style });

  box.area.replaceChildren();
  const floor = [...figure.floor, figure.floor[0]].map(pixel);
  trace(floor, { fill: `${colours.guide}1c`, stroke: `${colours.guide}66`, "stroke-width": space === "line" ? 5 : 1.5 });
  trace(figure.corner.map(pixel), { stroke: "#1f2933", "stroke-width": 1.2 });
  const labels = [];
  for (const [name, colour, ...ends] of figure.arrows) {
    const [tail, head] = ends.map(pixel);
    const shaft = minus(head, tail);
    const [dx, dy] = shaft.map((part) => part / (length(shaft) || 1));
    const barb = Math.min(12, length(shaft));
    const back = (along, aside) => [head[0] - along * dx - aside * dy, head[1] - along * dy + aside * dx];
    trace([tail, back(barb, 0)], { stroke: colour, "stroke-width": colour === colours.guide ? 1.8 : 3 });
    trace([head, back(barb, barb * 0.4), back(barb, -barb * 0.4)], { fill: colour });
    const outwards = pixel(foot)[0] >= pixel(origin)[0] ? 13 : -13;
    const place = name === "e" ? back(length(shaft) / 2, outwards) : back(-15, 0);
    if (name === "Aŵ") place.splice(0, 2, head[0] + outwards, head[1] + 15); // Clear of e, which rises from here.
    // Step a label down until it clears those already placed.
    while (labels.some(([, at]) => Math.abs(at[0] - place[0]) < 22 && Math.abs(at[1] - place[1]) < 15)) place[1] += 4;
    labels.push([name, place, colour]);
  }
  for (const [name, place, colour] of labels) drawLabel(box, name, ...place, colour, "font-size: 15px; font-weight: 600");

  const [back, rise] = [origin, tip].map((point) => minus(pixel(point), pixel(foot)));
  const endOn = Math.min(length(back), length(rise)) < 1e-4 * scale * radius;
  for (const input of [turn, tilt]) input.setAttribute("aria-valuetext", `${input.value} degrees`);
  report([
    ["angle on screen", endOn ? "seen end-on" : angle(back, rise)],
    ["angle in space", angle(foot, minus(tip, foot))],
    ["length of Aŵ", show(length(foot))],
    ["length of e", show(length(minus(tip, foot)))],
  ]);
}

onResize(() => {
  box = drawAxes(plot, { shape: Math.min(0.85, 360 / plot.clientWidth) }, figure.alt, 360);
  render();
});
