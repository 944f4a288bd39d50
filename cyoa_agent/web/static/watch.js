// Playing a run back, one decision after another, and following it once it has been caught up with.
import { Film } from "./film.js";
import { get, labelScrub, load, scrub } from "./page.js";

const FRAMES_A_MS = 0.05973, POLL_MS = 1000, MARKS_MS = 5000;
const READING = { least: 700, word: 170, most: 5000 }; // How long a summary is left to be read, in ms at 1×.

const stage = document.querySelector("#watch"), run = stage.dataset.run;
const canvas = stage.querySelector("canvas"), film = canvas && new Film(canvas, run);
const trouble = stage.querySelector("#trouble"), marks = document.querySelector(".marks");
const shownParts = {};
let scene, upcoming, frame = 0, reading = 0, playing = true, scrubbing = false, lastTick = 0;
let marked = { turns: Number(scrub.max), time: 0 };

const speed = () => Number(stage.querySelector("[name=speed]:checked").value);
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Fetch the scene to show next, in place of any other that was asked for. A jump does not wait its turn. */
async function request(query, { jump = false, delay = 0 } = {}) {
  const mine = (upcoming = { jump });
  for (await sleep(delay); upcoming === mine && !mine.scene; ) {
    try {
      mine.scene = await (await get(`${run}/scene?${query}`)).json();
      trouble.hidden = true;
    } catch {
      trouble.textContent = "The viewer does not answer. Trying again…";
      trouble.hidden = false;
      await sleep(2 * POLL_MS);
    }
  }
}

function show(next, jumped) {
  const previous = scene;
  scene = next;
  frame = scene.start;
  reading = scene.words === null ? 0 : Math.min(READING.least + scene.words * READING.word, READING.most);
  for (const [name, html] of Object.entries(scene.parts)) showPart(name, html);
  const rests = scene.resting && !(previous?.resting && previous.decision === scene.decision);
  if (jumped || rests) film?.still(frame);
  if (jumped || rests || previous.place !== scene.place || (previous.turn !== scene.turn && speed() < 8)) {
    load(document.querySelector("#map"), `${run}/map?decision=${scene.decision}`);
  }
  showTrack();
  stage.querySelector("#now").textContent = ["running", "waiting"].includes(scene.run.status) ? "Jump to now" : "Jump to end";
  if (scene.resting) request(`decision=${scene.decision}`, { delay: POLL_MS });
  else request(`decision=${scene.decision + 1}`);
}

function showPart(name, html) {
  if (shownParts[name] === html) return;
  const part = document.querySelector(`[data-part=${name}]`), folded = part.querySelector("details");
  if (folded) part.unfolded = folded.open;
  const scrolled = part.querySelector(".scrolling")?.scrollTop ?? 0;
  part.innerHTML = shownParts[name] = html;
  part.querySelector("details")?.toggleAttribute("open", Boolean(part.unfolded));
  part.querySelector(".scrolling")?.scrollTo(0, scrolled);
  const row = part.querySelector(".chosen");
  row?.parentElement.scrollTo(0, row.offsetTop - row.parentElement.clientHeight / 2);
}

function showTrack() {
  if (scrubbing) return;
  scrub.max = Math.max(scene.run.turns, 1);
  scrub.value = stage.dataset.turn = scene.turn;
  labelScrub();
  if (marked.turns !== scene.run.turns && Date.now() - marked.time > MARKS_MS) {
    marked = { turns: scene.run.turns, time: Date.now() };
    load(marks);
  }
}

function advance(ms) {
  if (reading > 0) {
    reading -= ms * speed();
    return;
  }
  const target = Math.min(frame + ms * speed() * FRAMES_A_MS, scene.end);
  if (!film || film.draw(target, speed(), scene.run.frames)) frame = target;
}

function tick(time) {
  requestAnimationFrame(tick);
  const ms = Math.min(time - lastTick, 250);
  lastTick = time;
  if (upcoming.jump) {
    if (upcoming.scene) show(upcoming.scene, true);
  } else if (playing) {
    if (!scene.resting) advance(ms);
    if (frame >= scene.end && reading <= 0 && upcoming.scene) show(upcoming.scene, false);
  }
}

function play(on) {
  playing = on;
  stage.classList.toggle("halted", !on);
  stage.querySelector("#toggle").ariaLabel = on ? "Pause" : "Play";
}

stage.querySelector("#toggle").addEventListener("click", () => play(!playing));
stage.querySelector("#now").addEventListener("click", () => {
  play(true);
  request("", { jump: true });
});
scrub.addEventListener("input", () => (scrubbing = true));
scrub.addEventListener("blur", () => (scrubbing = false));
scrub.addEventListener("change", () => {
  scrubbing = false;
  request(`turn=${scrub.value}`, { jump: true });
});
marks.addEventListener("click", (event) => {
  const turn = event.target.closest("a")?.dataset.turn;
  if (turn && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    request(`turn=${turn}`, { jump: true });
  }
});
addEventListener("keydown", (event) => {
  if (event.key === " " && event.target === document.body) {
    event.preventDefault();
    play(!playing);
  }
});

request(`turn=${stage.dataset.turn}`, { jump: true });
requestAnimationFrame(tick);
