// Counts over the whole run. A choice of -1 stands for any member.
const chosen = (choice, count) => (choice < 0 ? indices(count) : [choice]);

function countOf(table, from, to, { from: first, to: end } = { from: 0, to: 12 }) {
  return sum(chosen(from, everyone).flatMap((a) => chosen(to, everyone + 1).map((b) => sum(table[a][b].slice(first, end)))));
}

function drawMatrix(onCell) {
  const table = byId("matrix");
  const area = areas[+byId("kind").value];
  const count = (from, to) => countOf(run.produced, from, to, area);
  const counts = indices(everyone).map((from) => indices(everyone + 1).map((to) => count(from, to)));
  const most = Math.max(1, ...counts.map((row) => Math.max(...row)));
  table.replaceChildren();
  addRow(table, "", [...people.map((person) => (goesByNumber ? person.number : person.name)), "Group", "All"], "th");
  people.forEach((person, from) => {
    const cells = addRow(table, rowName(person), [...counts[from], sum(counts[from])]);
    counts[from].forEach((acts, to) => {
      if (to === from) return cells[to].replaceChildren();
      cells[to].className = "cell";
      cells[to].style.background = `${area?.colour ?? "#2b6cb0"}${Math.round((150 * acts) / most).toString(16).padStart(2, "0")}`;
      cells[to].addEventListener("click", () => onCell(from, to));
    });
  });
  addRow(table, "All", [...indices(everyone + 1).map((to) => count(-1, to)), count(-1, -1)]);
}

function drawProfile() {
  const svg = byId("profile");
  const rates = (table) => indices(12).map((i) => countOf(table, +byId("speaker").value, +byId("hearer").value, { from: i, to: i + 1 }) / hours);
  const [asked, produced] = [rates(run.asked), rates(run.produced)];
  const most = Math.max(...asked, ...produced) || 1;
  const x = (rate) => 146 + (400 * rate) / most;
  svg.replaceChildren();
  const step = roundStep(most, 6);
  for (let i = 0; i * step <= most; ++i) {
    add(svg, "line", { x1: x(i * step), x2: x(i * step), y1: 0, y2: 312, stroke: "#dde2e8" });
    add(svg, "text", { x: x(i * step), y: 326, "text-anchor": "middle" }, +(i * step).toPrecision(6));
  }
  run.categories.forEach((name, i) => {
    const y = 26 * i;
    add(svg, "text", { x: 138, y: y + 17, "text-anchor": "end" }, spaced(name));
    add(svg, "rect", { x: x(0), y: y + 3, width: x(produced[i]) - x(0), height: 13, fill: areas.find((area) => i < area.to).colour });
    add(svg, "rect", { x: x(0), y: y + 17, width: x(asked[i]) - x(0), height: 5, fill: "#a7b0bb" });
    add(svg, "text", { x: x(produced[i]) + 5, y: y + 14 }, produced[i].toFixed(1));
  });
}

function drawRates() {
  addRow(byId("rates"), "", ["Asked", "Planned", "Produced", "Of asked", "Limit", "Share"], "th");
  const all = countOf(run.produced, -1, -1);
  for (const from of [...indices(everyone), -1]) {
    const counts = [run.asked, run.planned, run.produced].map((table) => countOf(table, from, -1));
    addRow(byId("rates"), from < 0 ? "All" : rowName(people[from]), [
      ...counts.map((count) => (count / hours).toFixed(1)),
      counts[0] > 0 ? percent(counts[2] / counts[0]) : "",
      (from >= 0 && run.scaled[people[from].name]?.toPrecision(2)) || "",
      all > 0 ? percent(counts[2] / all) : "",
    ]);
  }
}

function drawEnding() {
  const several = run.runs > 1;
  byId("ending-note").textContent = several ? `Means of ${run.runs} runs, with 95% intervals.` : "Of those who are present.";
  const decimal = (value) => value.toFixed(2);
  const row = (label, name, text) => {
    const { mean, low, high } = run.measures[name];
    addRow(byId("ending"), label, several ? [text(mean), `${text(Math.max(0, low))} to ${text(Math.min(1, high))}`] : [text(mean)]);
  };
  for (const name of ["Cohesion", "Familiarity", "Trust", "Performance"]) row(name, name.toLowerCase(), decimal);
  addRow(byId("ending"), "Gap between the highest and lowest status", [decimal(run.moments.at(-1).statusSpread), ...(several ? [""] : [])]);
  for (const name of run.relationshipStages) row(`Relationships in ${name}`, `stage_${name}`, percent);
}
