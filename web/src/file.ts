/** The player of `render -o take.html`. The page holds the messages of a whole reel, and its sound is the clock. */
import { bytesOf, type Model, type Shot, type View } from "./messages";
import { Puppets } from "./puppets";
import { type Picture, Screen } from "./screen";

interface Reel {
  type: "reel";
  fps: number;
  aspect: number;
  flac: string;
}

const lines = (document.getElementById("reel")?.textContent ?? "").trim().split("\n");
const [reel, ...messages] = lines.map((line) => JSON.parse(line)) as [Reel, ...(Model | View)[]];

const pictures: Picture[] = [];
let puppets: Puppets | undefined;
let shot: Shot | undefined;
for (const message of messages) {
  if (message.type === "model") {
    puppets = await Puppets.load(message);
  } else {
    shot = message.shot ?? shot;
    if (puppets && shot) pictures.push({ puppets, view: message, shot });
  }
}

const stage = document.createElement("main");
const sound = Object.assign(
  new Audio(URL.createObjectURL(new Blob([bytesOf(reel.flac)], { type: "audio/flac" }))),
  { controls: true },
);
const width = `width: min(100vw, (100dvh - 54px) * ${reel.aspect});`;
stage.style.cssText = `${width} position: relative; aspect-ratio: ${reel.aspect}; cursor: pointer;`;
sound.style.cssText = width;
document.body.style.cssText =
  "margin: 0; height: 100dvh; display: grid; place-content: center; background: #14171c;";
document.body.append(stage, sound);
stage.addEventListener("click", () => (sound.paused ? sound.play() : sound.pause()));

const screen = new Screen(stage);
let shown: Picture | undefined;
function draw(): void {
  requestAnimationFrame(draw);
  const due = pictures[Math.min(Math.round(sound.currentTime * reel.fps), pictures.length - 1)];
  if (due && due !== shown) screen.draw(due);
  shown = due;
}
draw();
