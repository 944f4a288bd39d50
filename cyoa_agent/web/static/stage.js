// The stage: it keeps up with a run by itself, says whether it is live, and marks the great moments.
import { Playback, clock } from "./playback.js";

const LIVE_SECONDS = 20; // How far the picture may be behind the run and still be live.
const SECONDS_A_SUMMARY = 2;
const SPEEDS = [[16, 240], [8, 120], [4, 50], [2, LIVE_SECONDS]]; // Each with the lag above which it is used.
const SKIP_SECONDS = 900;
const PLAYING = ["running", "waiting"];

const root = document.querySelector("#stage"), air = root.querySelector("#air"), banner = root.querySelector("#moment");
const playback = new Playback(root, { marksMoments: true }), fixedSpeed = Number(root.dataset.speed);
const isPinned = new URLSearchParams(location.search).has("turn");
let isReplay = isPinned || "over" in root.dataset;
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
  if (!status) return ["offline", "Offline", "no picture is coming"];
  const isPlaying = PLAYING.includes(status.status), pace = speed > 1 ? `${speed}×` : "";
  const [kind, word] = status.kind === "reached" ? ["finished", "finished"] : [status.kind, status.label];
  if (scene.resting && (!isPlaying || kind === "outage")) return [kind, word, ""];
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
  if (playback.status && playback.status.created !== root.dataset.created) { // Another run has taken the name.
    return location.replace(location.pathname + (fixedSpeed ? `?speed=${fixedSpeed}` : ""));
  }
  if (isReplay && !isPinned && PLAYING.includes(playback.status?.status)) { // It was resumed past its goal.
    isReplay = false;
    history.replaceState(null, "", fixedSpeed ? `?speed=${fixedSpeed}` : location.pathname);
  }
  if (isReplay) playback.keepPlace({ speed: fixedSpeed });
  else if (playback.status && !playback.loading && !playback.moment) keepUp();
  showAir();
});

playback.addEventListener("scene", () => playback.status && showAir());
playback.addEventListener("moment", () => {
  const { moment } = playback;
  banner.hidden = !moment;
  banner.className = moment?.kind ?? "";
  banner.querySelector(".title").textContent = moment?.title ?? "";
});
