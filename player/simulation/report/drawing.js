// What all the charts share.
const run = JSON.parse(document.getElementById("data").textContent);
const people = run.people;
const everyone = people.length;
const hours = run.duration / 3600;
const areas = [
  { name: "Positive", colour: "#2f9e6e", from: 0, to: 3 },
  { name: "Statements", colour: "#2b6cb0", from: 3, to: 6 },
  { name: "Questions", colour: "#8659c2", from: 6, to: 9 },
  { name: "Negative", colour: "#d1495b", from: 9, to: 12 },
];
const stageColours = ["#a7b0bb", "#6bb1d8", "#45a878", "#e3a02f", "#d1497f", "#8659c2"];

const byId = (id) => document.getElementById(id);
const stageColour = (stage) => stageColours[stage % stageColours.length];
const sum = (values) => values.reduce((total, value) => total + value, 0);
const indices = (count) => Array.from({ length: count }, (_, index) => index);
const percent = (share) => `${Math.round(100 * share)}%`;
const spaced = (name) => name.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
const shortName = (name) => ([...name].length > 16 ? `${[...name].slice(0, 15).join("")}…` : name);
// Where names are long or many, tables go by the members' numbers.
const goesByNumber = everyone > 7 || people.some((person) => person.name.length > 9);
const rowName = (person) => `${goesByNumber ? `${person.number} ` : ""}${shortName(person.name)}`;

function add(parent, tag, attributes = {}, text = "") {
  const node = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text;
  return parent.appendChild(node);
}

function addRow(table, heading, cells, tag = "td") {
  const row = add(table, "tr");
  add(row, "th", {}, heading);
  return cells.map((text) => add(row, tag, {}, text));
}

function fillKey(id, entries) {
  for (const [name, colour] of entries) {
    const entry = add(byId(id), "span");
    add(entry, "i", { style: `background: ${colour}` });
    entry.append(name);
  }
}

function fillChoices(id, choices, onChange) {
  for (const [value, name] of choices) add(byId(id), "option", { value }, name);
  byId(id).addEventListener("change", onChange);
}

function clockText(seconds) {
  const whole = Math.round(seconds);
  const parts = [[Math.floor(whole / 3600), "h"], [Math.floor(whole / 60) % 60, "min"], [run.duration < 3600 ? whole % 60 : 0, "s"]];
  return parts.filter(([count]) => count > 0).map((part) => part.join(" ")).join(" ") || "0";
}

// A round step that cuts the range into no more than `most` parts.
function roundStep(range, most) {
  const power = 10 ** Math.floor(Math.log10(range / most));
  return [1, 2, 5, 10].map((factor) => factor * power).find((step) => range / step <= most);
}

// The two recorded moments around a time, and how far it is from one to the other.
function momentsAround(time) {
  const next = Math.max(1, run.moments.findIndex((moment) => moment.time >= Math.min(time, run.duration)));
  const [before, after] = [run.moments[next - 1], run.moments[next]];
  const part = Math.min(1, (time - before.time) / (after.time - before.time));
  return { before, after, part, nearest: part < 0.5 ? before : after, mix: (a, b) => a + (b - a) * part };
}
