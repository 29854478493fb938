// Fills in the page, and keeps its charts on one clock.
function drawHeader() {
  document.title = `${run.group}: group report`;
  byId("title").textContent = run.group;
  const seeds = run.runs > 1 ? `${run.runs} runs from seed ${run.seed}; the charts of people show the first` : `seed ${run.seed}`;
  const members = `${everyone} member${everyone === 1 ? "" : "s"}`;
  byId("setting").textContent = [members, clockText(run.duration), `${run.mode} mode`, `${run.preset} model`, ...run.theories, seeds].join(" · ");
  const figures = [
    ["acts", "acts", (value) => Math.round(value).toLocaleString("en")],
    ["top_share", "by the top speaker", percent],
    ["answered", "of questions answered", percent],
    ["went_on", "of statements carried on", percent],
    ["cohesion", "cohesion at the end", (value) => value.toFixed(2)],
  ];
  for (const [name, label, text] of figures) {
    const [tile, { mean, low, high }] = [add(byId("figures"), "div"), run.measures[name]];
    add(tile, "b", {}, text(mean));
    add(tile, "span", {}, label);
    if (run.runs > 1) add(tile, "small", {}, `${text(Math.max(0, low))} to ${text(high)}`);
  }
  byId("scaled").hidden = !run.hasGivenRates || Object.keys(run.scaled).length === 0;
  if (run.runs > 1) byId("group-note").append(" The lines are means of all runs, with 95% intervals.");
}

const clock = { time: run.duration, playing: false, last: 0 };
const drawSociogram = makeSociogram(showPair);

function showTime(time) {
  clock.time = Math.max(0, Math.min(run.duration, time));
  byId("clock").value = clock.time;
  byId("now").textContent = `${clockText(clock.time)} · ${run.groupStages[momentsAround(clock.time).nearest.stage]}`;
  drawSociogram(clock.time, (12 * clock.time) / run.duration);
  for (const cursor of document.querySelectorAll(".cursor")) {
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, timeX(clock.time));
  }
}

function setPlaying(playing) {
  if (playing && clock.time >= run.duration) clock.time = 0;
  if (playing && !clock.playing) requestAnimationFrame(tick);
  Object.assign(clock, { playing, last: performance.now() });
  byId("play").textContent = playing ? "Pause" : "Play";
}

// The whole run takes twenty seconds.
function tick() {
  if (!clock.playing) return;
  const now = performance.now();
  showTime(clock.time + (run.duration * (now - clock.last)) / 20000);
  clock.last = now;
  clock.time < run.duration ? requestAnimationFrame(tick) : setPlaying(false);
}

function showPair(from, to) {
  byId("holder").value = from;
  byId("other").value = to === from ? (from + 1) % everyone : to;
  drawPairCurves();
  showTime(clock.time);
}

function showProfile(from, to) {
  byId("speaker").value = from;
  byId("hearer").value = to;
  drawProfile();
}

const names = people.map((person, index) => [index, person.name]);
for (const id of ["holder", "other"]) fillChoices(id, names, () => showPair(+byId("holder").value, +byId("other").value));
fillChoices("kind", [[-1, "all kinds"], ...areas.map((area, index) => [index, area.name.toLowerCase()])], () => drawMatrix(showProfile));
fillChoices("speaker", [[-1, "anyone"], ...names], drawProfile);
fillChoices("hearer", [[-1, "anyone"], ...names, [everyone, "the whole group"]], drawProfile);
fillKey("group-key", [...groupSeries, ...run.groupStages.map((name, stage) => [name, stageBand(stage)])]);
fillKey("pair-key", pairSeries);
fillKey("profile-key", [...areas.map((area) => [area.name, area.colour]), ["What the rates ask", "#a7b0bb"]]);
byId("clock").max = run.duration;
byId("clock").addEventListener("input", (event) => showTime(+event.target.value));
byId("play").addEventListener("click", () => setPlaying(!clock.playing));
for (const id of ["group-curves", "pair-curves"]) byId(id).addEventListener("click", (event) => showTime(timeUnder(event)));

byId("pair-card").hidden = everyone < 2;
byId("matrix-card").classList.toggle("whole-row", everyone > 7);
drawHeader();
drawGroupCurves();
drawMatrix(showProfile);
drawProfile();
drawRates();
drawEnding();
showPair(0, 0);
