// The stage: it keeps up with a run by itself, says whether it is live, and marks the great moments.
import { Playback, clock } from "./playback.js";
import { sleep } from "./server.js";

const LIVE_SECONDS = 20; // How far the picture may be behind the run and still be live.
const SECONDS_A_SUMMARY = 2;
const SPEEDS = [[16, 240], [8, 120], [4, 50], [2, LIVE_SECONDS]]; // Each with the lag above which it is used.
const SKIP_SECONDS = 900, MOMENT_MS = 4500, LINGER_MS = 2500, MAX_MOMENTS_WAITING = 2;
const ENDED = ["finished", "reached"], PLAYING = ["running", "waiting"];

const root = document.querySelector("#stage"), air = root.querySelector("#air"), banner = root.querySelector("#moment");
const playback = new Playback(root), fixedSpeed = Number(root.dataset.speed);
const isPinned = new URLSearchParams(location.search).has("turn");
let isReplay = isPinned || ENDED.includes(root.dataset.status);
playback.speed = fixedSpeed || 1;

/** About how many seconds it would take at 1× to come to where the run is. */
function lag() {
  const { status, scene, seconds } = playback;
  const played = Math.max(status.play_seconds, scene.run.play_seconds, seconds) - seconds;
  return played + Math.max(status.turns - scene.turn, 0) * SECONDS_A_SUMMARY;
}

/** A speed is kept until the lag is well under what called for it, since each change fetches new clips. */
function keepUp() {
  const { status, scene, speed } = playback, behind = lag();
  if (behind > SKIP_SECONDS && status.turns > scene.turn) {
    playback.jump(`turn=${status.turns}`);
  } else if (!fixedSpeed) {
    playback.speed = SPEEDS.find(([each, from]) => behind > (each === speed ? from / 2 : from))?.[0] ?? 1;
  }
}

function onAir() {
  const { status, scene, speed } = playback;
  if (!status) return ["offline", "Offline", "the viewer has stopped"];
  const isPlaying = PLAYING.includes(status.status), pace = speed > 1 ? `${speed}×` : "";
  const word = status.status === "reached" ? "finished" : status.status;
  if (scene.resting && !isPlaying) return [word, word, ""];
  if (!isPlaying) return ["replay", "Replay", [pace, `run ${word}`].filter(Boolean).join(" · ")];
  if (lag() <= LIVE_SECONDS) return ["live", "Live", ""];
  const behind = [pace, `${clock(lag()).replace(/^0:0?/, "")} behind`].filter(Boolean).join(" · ");
  return isReplay || speed === 1 ? ["replay", "Replay", behind] : ["behind", "Catching up", behind];
}

function showAir() {
  if (!playback.scene && playback.status) return;
  [air.className, air.firstElementChild.textContent, air.lastElementChild.textContent] = onAir();
  document.body.classList.toggle("offline", !playback.status);
}

playback.addEventListener("status", () => {
  if (isReplay && !isPinned && PLAYING.includes(playback.status?.status)) { // It was resumed past its goal.
    isReplay = false;
    history.replaceState(null, "", fixedSpeed ? `?speed=${fixedSpeed}` : location.pathname);
  }
  if (isReplay) playback.keepPlace({ speed: fixedSpeed });
  else if (playback.status && !playback.loading) keepUp();
  showAir();
});

// The trace says which decision holds a moment, and the live states say when the picture has come to it.
const count = (state, species) => state.species.filter((each) => each === species).length;
const HAS_COME = {
  badge: (now, before, badge) => now.badges.includes(badge),
  evolution: (now, before, species) => count(now, species) > count(before, species),
  catch: (now, before) => now.owned > before.owned || now.species.length > before.species.length,
  blackout: (now) => now.fainted,
  loss: (now) => now.fainted, // While others stand, it comes at the end of its decision.
};
let coming = [], waiting = [];

async function mark(moment) {
  playback.linger(LINGER_MS);
  if (waiting.length > MAX_MOMENTS_WAITING) waiting.splice(1, 1);
  if (waiting.push(moment) > 1) return;
  for (; waiting.length; waiting.shift()) {
    banner.className = waiting[0].kind;
    banner.querySelector(".title").textContent = waiting[0].title;
    banner.hidden = false;
    await sleep(MOMENT_MS);
  }
  banner.hidden = true;
}

playback.addEventListener("scene", () => {
  coming = [...playback.scene.moments];
  if (playback.status) showAir();
});
playback.addEventListener("tick", () => {
  const { scene, liveState, frame } = playback;
  const hasCome = ({ kind, subject }) => frame >= scene.end || (liveState && HAS_COME[kind](liveState, scene.facts, subject));
  coming.filter(hasCome).forEach(mark);
  coming = coming.filter((moment) => !hasCome(moment));
});
