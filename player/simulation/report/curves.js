// Values from 0 to 1 over the time of the run, on bands that name the stages.
const plot = { left: 32, right: 584, top: 20, bottom: 198 };
const timeX = (time) => plot.left + ((plot.right - plot.left) * time) / run.duration;
const valueY = (value) => plot.bottom - (plot.bottom - plot.top) * Math.max(0, Math.min(1, value));
const groupSeries = [["Cohesion (liking)", "#d1495b"], ["Familiarity", "#2b6cb0"], ["Trust", "#2f9e6e"], ["Performance", "#1f2733"]];
const pairSeries = [["Liking", "#d1495b"], ["Familiarity", "#2b6cb0"], ["Trust", "#2f9e6e"], ["Commitment", "#8659c2"]];

function drawStageBands(svg, stageOf, names) {
  const starts = run.moments.filter((moment, i) => i === 0 || stageOf(moment) !== stageOf(run.moments[i - 1]));
  starts.forEach((moment, i) => {
    const [x, stage] = [timeX(moment.time), stageOf(moment)];
    const width = timeX(starts[i + 1]?.time ?? run.duration) - x;
    const band = add(svg, "rect", { x, y: 2, width, height: plot.bottom - 2, fill: stageColour(stage), opacity: 0.16 });
    add(band, "title", {}, `${names[stage]} from ${clockText(moment.time)}`);
    if (width > 7.2 * names[stage].length + 6) add(svg, "text", { class: "band", x: x + 4, y: 15 }, names[stage]);
  });
}

function drawAxes(svg) {
  for (const value of [0, 0.25, 0.5, 0.75, 1]) {
    add(svg, "line", { x1: plot.left, x2: plot.right, y1: valueY(value), y2: valueY(value), stroke: "#1f2733", opacity: value ? 0.1 : 0.5 });
    if (value % 0.5 === 0) add(svg, "text", { x: plot.left - 6, y: valueY(value) + 4, "text-anchor": "end" }, value);
  }
  const [unit, name] = run.duration >= 3 * 3600 ? [3600, "h"] : run.duration >= 180 ? [60, "min"] : [1, "s"];
  const step = roundStep(run.duration / unit, 8);
  for (let i = 0; i * step * unit <= run.duration; ++i) {
    const x = timeX(i * step * unit);
    add(svg, "text", { x, y: plot.bottom + 16, "text-anchor": x > plot.right - 10 ? "end" : "middle" }, `${+(i * step).toFixed(3)} ${name}`);
  }
}

const stageBand = (stage) => `${stageColour(stage)}55`;

// `valuesOf(moment, i)` gives the value of series i and, over several runs, the ends of its interval.
function drawCurves(svg, series, valuesOf, stageOf, stageNames) {
  svg.replaceChildren();
  drawStageBands(svg, stageOf, stageNames);
  drawAxes(svg);
  series.forEach(([, colour], i) => {
    const points = (which) => run.moments.map((moment) => `${timeX(moment.time)},${valueY(valuesOf(moment, i)[which])}`);
    if (valuesOf(run.moments[0], i).length > 1)
      add(svg, "polygon", { points: [...points(1), ...points(2).reverse()].join(" "), fill: colour, opacity: 0.2 });
    add(svg, "polyline", { points: points(0).join(" "), fill: "none", stroke: colour, "stroke-width": 2, "stroke-linejoin": "round" });
  });
  add(svg, "line", { class: "cursor", y1: 2, y2: plot.bottom, stroke: "#1f2733", "stroke-dasharray": "3 3" });
}

function drawGroupCurves() {
  drawCurves(byId("group-curves"), groupSeries, (moment, i) => moment.curves[i], (moment) => moment.stage, run.groupStages);
  run.moments.slice(1).forEach((moment, i) => {
    const only = (a, b) => a.present.filter((member) => !b.present.includes(member)).map((member) => people[member].name);
    for (const [arrow, verb, moved] of [["▲", "came", only(moment, run.moments[i])], ["▼", "went", only(run.moments[i], moment)]]) {
      if (moved.length === 0) continue;
      const mark = add(byId("group-curves"), "text", { x: timeX(moment.time), y: plot.bottom - 2, "text-anchor": "middle" }, arrow);
      add(mark, "title", {}, `${moved.join(", ")} ${verb}`);
    }
  });
}

function drawPairCurves() {
  const [from, to] = [+byId("holder").value, +byId("other").value];
  const bond = (moment) => moment.bonds[from][to];
  drawCurves(byId("pair-curves"), pairSeries, (moment, i) => [bond(moment)[i]], (moment) => bond(moment)[4], run.relationshipStages);
}

function timeUnder(event) {
  const box = event.currentTarget.getBoundingClientRect();
  return (run.duration * ((600 * (event.clientX - box.left)) / box.width - plot.left)) / (plot.right - plot.left);
}
