// The Watch page: its buttons and its track of turns.
import { labelScrub, scrub } from "./page.js";
import { Playback } from "./playback.js";
import { load } from "./server.js";
import { showStatus } from "./status.js";

const MARKS_MS = 5000;

const root = document.querySelector("#watch"), marks = document.querySelector(".marks");
const playback = new Playback(root);
let scrubbing = false, marked = { turns: Number(scrub.max), time: 0 };

function keepPlace() {
  playback.keepPlace({ speed: playback.speed > 1 && playback.speed, paused: !playback.playing && 1 });
}

function readSpeed() {
  playback.speed = Number(root.querySelector("[name=speed]:checked").value);
  keepPlace();
}

function play(on) {
  playback.playing = on;
  root.classList.toggle("halted", !on);
  root.querySelector("#toggle").ariaLabel = on ? "Pause" : "Play";
  keepPlace();
}

function showTrack() {
  if (scrubbing || playback.loading) return;
  const { scene, status } = playback, turns = Math.max(scene.run.turns, status?.turns ?? 1, 1);
  scrub.max = turns;
  scrub.value = scene.turn;
  labelScrub();
  if (marked.turns !== turns && Date.now() - marked.time > MARKS_MS) {
    marked = { turns, time: Date.now() };
    load(marks);
  }
}

playback.addEventListener("scene", () => {
  showTrack();
  if (!playback.playing || playback.speed < 4) keepPlace(); // Browsers limit how often the address may change.
});
playback.addEventListener("status", () => {
  const { status } = playback;
  showStatus(status);
  showTrack();
  keepPlace();
  document.body.classList.toggle("offline", !status);
  root.querySelector("#now").textContent = ["running", "waiting"].includes(status?.status) ? "Jump to now" : "Jump to end";
});

root.querySelector(".speeds").addEventListener("change", readSpeed);
root.querySelector("#toggle").addEventListener("click", () => play(!playback.playing));
root.querySelector("#now").addEventListener("click", () => {
  play(true);
  playback.jump("");
});
scrub.addEventListener("input", () => (scrubbing = true));
scrub.addEventListener("blur", () => (scrubbing = false));
scrub.addEventListener("change", () => {
  scrubbing = false;
  playback.jump(`turn=${scrub.value}`);
});
marks.addEventListener("click", (event) => {
  const turn = event.target.closest("a")?.dataset.turn;
  if (turn && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    playback.jump(`turn=${turn}`);
  }
});
addEventListener("keydown", (event) => {
  if (event.key === " " && event.target === document.body) {
    event.preventDefault();
    play(!playback.playing);
  }
});

readSpeed();
play(!new URLSearchParams(location.search).has("paused"));
