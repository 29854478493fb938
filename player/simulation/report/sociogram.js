// The animated picture of who likes whom.
function makeSociogram(onPair) {
  const svg = byId("sociogram");
  const reach = Math.max(0.3, ...run.moments.map((moment) =>
    Math.max(0, ...moment.present.flatMap((member) => moment.places[member].map(Math.abs)))));
  const size = Math.min(1, Math.sqrt(8 / everyone));
  const hasNames = everyone <= 30;
  const [lineLayer, dotLayer, discLayer] = indices(3).map(() => add(svg, "g"));

  // A large group shows only the strongest ties of each member.
  const last = run.moments.at(-1);
  const strength = (a, b) => last.bonds[a][b][0] + last.bonds[b][a][0];
  const closest = indices(everyone).map((a) =>
    indices(everyone).filter((b) => b !== a).sort((b, c) => strength(a, c) - strength(a, b)).slice(0, everyone > 12 ? 3 : 12));
  const ties = [];
  for (const from of indices(everyone)) {
    for (const to of indices(everyone).filter((b) => closest[from].includes(b) || closest[b].includes(from))) {
      const line = add(lineLayer, "path", { class: "tie", fill: "none", opacity: 0.85 });
      add(line, "title", {}, `${people[from].name} toward ${people[to].name}`);
      line.addEventListener("click", () => onPair(from, to));
      ties.push({ from, to, line, dot: add(dotLayer, "circle", { fill: "#1f2733", stroke: "white" }) });
    }
  }
  const discs = people.map((person) => {
    const group = add(discLayer, "g");
    const radius = size * (13 + 15 * person.status);
    add(group, "circle", { r: radius, fill: person.outside ? "#8659c2" : "#33415a", stroke: "white", "stroke-width": 2 });
    add(group, "title", {}, [person.name, ...person.roles].join(", "));
    const fontSize = Math.min(13, 1.2 * radius);
    add(group, "text", { class: "inside", "text-anchor": "middle", y: 0.35 * fontSize, style: `font-size: ${fontSize}px` }, person.number);
    return { group, radius, label: add(group, "text", { class: "name", "text-anchor": "middle" }, hasNames ? shortName(person.name) : "") };
  });
  const busiest = Math.max(1, ...run.moments.map((moment) => Math.max(0, ...ties.map(({ from, to }) => moment.acts[from][to]))));
  fillKey("stage-key", run.relationshipStages.map((name, stage) => [name, stageColour(stage)]));
  if (people.some((person) => person.outside)) fillKey("stage-key", [["An outside participant", "#8659c2"]]);
  if (everyone > 12) byId("sociogram-note").textContent = "Only each member's three strongest ties are drawn.";

  return function draw(time, beat) {
    const { before, after, nearest, mix } = momentsAround(time);
    const places = indices(everyone).map((member) =>
      [300, 280].map((middle, axis) => middle + (225 / reach) * mix(before.places[member][axis], after.places[member][axis])));
    const isThere = (member) => nearest.present.includes(member);
    discs.forEach(({ group, radius, label }, member) => {
      group.setAttribute("transform", `translate(${places[member].join(" ")})`);
      group.setAttribute("display", isThere(member) ? "inline" : "none");
      label.setAttribute("y", places[member][1] < 270 ? -radius - 7 : radius + 17);
    });
    for (const { from, to, line, dot } of ties) {
      // A slight bow keeps a tie from hiding behind another where three stand in a row.
      const span = [0, 1].map((axis) => places[to][axis] - places[from][axis]);
      const bow = [-span[1], span[0]].map((side) => (from < to ? 0.3 : -0.3) * side);
      const along = (part, lift = part * (1 - part)) => [0, 1].map((axis) => places[from][axis] + span[axis] * part + bow[axis] * lift);
      const display = isThere(from) && isThere(to) ? "inline" : "none";
      const d = `M${places[from]} Q${along(0.25, 0.25)} ${along(0.5)}`;
      const [cx, cy] = along((beat + 0.37 * from + 0.61 * to) % 1);
      const liking = mix(before.bonds[from][to][0], after.bonds[from][to][0]);
      const looks = { d, display, stroke: stageColour(nearest.bonds[from][to][4]), "stroke-width": 1 + 16 * size * liking };
      for (const [name, value] of Object.entries(looks)) line.setAttribute(name, value);
      const r = time > 0 ? 7 * size * Math.sqrt(after.acts[from][to] / busiest) : 0;
      for (const [name, value] of Object.entries({ cx, cy, r, display })) dot.setAttribute(name, value);
    }
  };
}
