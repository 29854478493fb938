/** The page that `troupe serve --web` serves. Its query gives the element's attributes. */
import type { Status } from "./connection";

function part<Name extends keyof HTMLElementTagNameMap>(name: Name): HTMLElementTagNameMap[Name] {
  const found = document.querySelector(name);
  if (!found) throw new Error(`the page has no <${name}>`);
  return found;
}

const notices: Record<Status, string> = {
  connecting: "Waiting for the stage…",
  live: "",
  refused: "This link's secret is wrong. Open the link that the server printed when it last started.",
  closed: "",
};

const [stage, form, line, notice] = [part("troupe-stage"), part("form"), part("input"), part("output")];
const query = new URLSearchParams(location.search);
const isBare = query.has("transparent");

function report(error: Error): void {
  notice.textContent = error.message;
}

function showStatus(): void {
  // In a broadcast, only what needs its owner is shown.
  notice.textContent = isBare && stage.status !== "refused" ? "" : notices[stage.status];
  if (stage.status !== "live" || !form.hidden || isBare || stage.ready?.watching) return;
  form.hidden = false;
  line.focus();
}

for (const name of ["camera", "actor", "transparent", "captions"]) {
  const value = query.get(name);
  if (value !== null) stage.setAttribute(name, value);
}
stage.on("status", showStatus);
stage.on("stagemessage", ({ detail }) => {
  if (detail.type === "error" && stage.status === "live") notice.textContent = String(detail.message);
});
stage.setAttribute("url", location.href);
showStatus();
addEventListener("hashchange", () => stage.setAttribute("url", location.href));

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const text = line.value;
  if (text.trim() === "") return;
  line.value = "";
  showStatus();
  stage.chat(text).catch((error) => {
    line.value ||= text;
    report(error);
  });
});
form.querySelector("[name=stop]")?.addEventListener("click", () => stage.stop().catch(report));
