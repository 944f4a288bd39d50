// Two scripts' fights from one start, played with one set of buttons.
import { Playback } from "./playback.js";

const both = document.querySelector("#both"), toggle = both.querySelector("#toggle");
const sides = [...document.querySelectorAll(".side-of")].map((root) => new Playback(root, { scope: root }));

function play(on) {
  for (const side of sides) side.playing = on;
  both.classList.toggle("halted", !on);
  toggle.ariaLabel = on ? "Pause" : "Play";
}

function readSpeed() {
  for (const side of sides) side.speed = Number(both.querySelector("[name=speed]:checked").value);
}

for (const side of sides) {
  const list = side.root.querySelector(".rows");
  side.addEventListener("scene", () => {
    const row = list.querySelector(`[data-decision="${side.scene.decision}"]`);
    list.querySelector(".chosen")?.classList.remove("chosen");
    row?.classList.add("chosen");
    if (row) list.scrollTo(0, row.offsetTop - list.clientHeight / 2);
  });
}
for (const place of document.querySelectorAll(":is(button, li)[data-decision]")) {
  place.addEventListener("click", () => sides.forEach((side) => side.jump(`decision=${place.dataset.decision}`)));
}
toggle.addEventListener("click", () => play(!sides[0].playing));
both.querySelector(".speeds").addEventListener("change", readSpeed);

readSpeed();
play(!new URLSearchParams(location.search).has("paused"));
