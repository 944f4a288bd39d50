// Playing a run back, one decision after another, and following it once it has been caught up with.
// Watch and the stage are both made of this. It fills in whichever parts the page has.
import { Film } from "./film.js";
import { get, load, sleep } from "./server.js";
import { followStatus } from "./status.js";

const POLL_MS = 1000, SLOW_MS = 700, MAX_TICK_MS = 250;
const MOMENT_MS = 3500;

const nameOf = (moment) => `${moment.frame} ${moment.title}`;

export function clock(seconds) {
  const whole = Math.round(seconds), two = (number) => String(Math.floor(number) % 60).padStart(2, "0");
  return `${Math.floor(whole / 3600)}:${two(whole / 60)}:${two(whole)}`;
}

/** Its events: `scene` for each decision, `status` every second, and `moment` when one begins or ends. */
export class Playback extends EventTarget {
  speed = 1;
  playing = true;
  scene = null;
  frame = 0;
  /** The run as it is now, or null while the viewer does not answer. */
  status = null;
  /** The event whose picture is being held, if any. */
  moment = null;
  #marksMoments;
  /** Where its parts are looked for: the whole page, unless that shows several runs. */
  #scope;
  #loadingLabel;
  #marked = new Set();
  #isHolding = false;
  #landedAt = 0;
  #upcoming;
  #reading = 0;
  #lastTick = 0;
  #jumping = null;
  #waitedMs = 0;
  #html = {};
  #mapped = "";

  constructor(root, { marksMoments = false, scope = document } = {}) {
    super();
    this.#scope = scope;
    this.#marksMoments = marksMoments;
    this.#loadingLabel = root.querySelector(".loading");
    this.root = root;
    this.run = root.dataset.run;
    const canvas = root.querySelector("canvas");
    this.film = canvas && new Film(canvas, this.run);
    this.jump(`decision=${root.dataset.decision}`, Number(new URLSearchParams(location.search).get("frame")));
    followStatus(this.run, (status) => {
      this.status = status;
      this.dispatchEvent(new Event("status"));
    });
    requestAnimationFrame((time) => this.#tick(time));
  }

  /** The state in the picture. Before the game has begun, its memory holds none that is true. */
  get liveState() {
    return (this.scene.place && this.film?.liveState) || null;
  }

  /** The play time in the picture, which leaves out the frames that a seed idles for. */
  get seconds() {
    const { play_seconds, start, frames_per_second } = this.scene;
    return play_seconds + (this.frame - start) / frames_per_second;
  }

  get loading() {
    return Boolean(this.#jumping);
  }

  /** Go to the scene that the query names, and to `frame` if it lies within that. */
  jump(query, frame = 0) {
    this.#jumping = { frame };
    this.#loadingLabel.hidden = false;
    this.#request(query);
  }

  /** Put the place in the address, with these further parameters, so that a reload comes back to it. */
  keepPlace(more) {
    if (!this.scene || this.#jumping) return;
    const given = Object.entries({ turn: this.scene.turn, frame: Math.floor(this.frame), ...more });
    const query = `?${new URLSearchParams(given.filter(([, value]) => value))}`;
    if (query !== location.search) history.replaceState(null, "", query);
  }

  /** Fetch the scene to show next, in place of any other that was asked for. */
  async #request(query, delay = 0) {
    const mine = (this.#upcoming = {});
    for (await sleep(delay); this.#upcoming === mine && !mine.scene; ) {
      try {
        mine.scene = await (await get(`${this.run}/scene?${query}${this.#marksMoments ? "&moments=1" : ""}`)).json();
        mine.time = performance.now();
      } catch {
        await sleep(POLL_MS);
      }
    }
  }

  #tick(time) {
    requestAnimationFrame((next) => this.#tick(next));
    const ms = Math.min(time - this.#lastTick, MAX_TICK_MS);
    this.#lastTick = time;
    const words = this.film?.refusal || "Loading…";
    if (this.#loadingLabel.textContent !== words) this.#loadingLabel.textContent = words;
    if (this.#jumping) this.#land();
    else if (!this.#isHolding && (this.playing || this.scene.resting)) this.#advance(ms);
    if (!this.#jumping) this.#paint();
  }

  /** A jump ends when both its scene and its picture have come, so that the page changes all at once. */
  async #land() {
    const jump = this.#jumping, scene = this.#upcoming.scene;
    if (!scene || jump.landing) return;
    jump.landing = true;
    const frame = scene.start < jump.frame && jump.frame < scene.end ? jump.frame : scene.start;
    if (this.film) this.film.liveState = null;
    await this.film?.still(frame);
    if (this.#jumping !== jump) return;
    this.#jumping = null;
    this.#mapped = "";
    this.#waitedMs = 0;
    this.#landedAt = frame;
    this.#begin(scene, frame);
  }

  #advance(ms) {
    const { scene } = this, upcoming = this.#upcoming;
    const moment = scene.moments.find((each) => each.frame >= this.#landedAt && !this.#marked.has(nameOf(each)));
    if (this.#reading > 0) {
      this.#reading -= ms * this.speed;
    } else if (moment?.frame <= this.frame) {
      this.#hold(moment);
    } else if (this.frame < scene.end) {
      const target = Math.min(this.frame + (ms / 1000) * this.speed * scene.frames_per_second, scene.end, moment?.frame ?? Infinity);
      const drawn = !this.film || this.film.draw(target, this.speed, scene.run.frames);
      if (drawn) this.frame = target;
      this.#waitedMs = drawn ? 0 : this.#waitedMs + ms;
    } else if (upcoming.scene?.resting && performance.now() - upcoming.time > POLL_MS) {
      this.#request(`decision=${upcoming.scene.decision}`); // The run may have gone on since.
    } else if (upcoming.scene) {
      if (upcoming.scene.resting && !scene.resting) this.film?.still(upcoming.scene.start);
      this.#begin(upcoming.scene, upcoming.scene.start);
    }
  }

  /** Show the event's own picture. In a live run that may be a step back: a catch is known only once it is named. */
  async #hold(moment) {
    const announce = (now) => ((this.moment = now), this.#paint(), this.dispatchEvent(new Event("moment")));
    this.#isHolding = true;
    this.#marked.add(nameOf(moment));
    await this.film?.still(moment.frame);
    announce(moment);
    await sleep(MOMENT_MS);
    announce(null);
    this.#isHolding = false;
  }

  #begin(scene, frame) {
    Object.assign(this, { scene, frame });
    this.#reading = frame === scene.start ? scene.reading_seconds * 1000 : 0;
    this.root.dataset.turn = scene.turn;
    this.#request(`decision=${scene.decision + !scene.resting}`, scene.resting ? POLL_MS : 0);
    this.#paint();
    this.dispatchEvent(new Event("scene"));
  }

  #paint() {
    const { scene, liveState, root } = this, { status, notice, ...parts } = scene.parts;
    for (const [name, html] of Object.entries({ foe: "", ...parts, ...liveState?.parts })) this.#showPart(name, html);
    const time = clock(this.seconds);
    for (const each of root.querySelectorAll("[data-clock]")) {
      if (each.textContent !== time) each.textContent = time;
    }
    root.classList.toggle("in-battle", liveState?.battle ?? Boolean(parts.script));
    const isWaiting = this.#waitedMs >= SLOW_MS && this.playing && this.status;
    this.#loadingLabel.toggleAttribute("hidden", !this.film?.refusal && !isWaiting);
    this.#showMap(liveState?.place ?? scene.place, liveState?.here);
  }

  #showPart(name, html) {
    if (this.#html[name] === html) return;
    this.#html[name] = html;
    const part = this.#scope.querySelector(`[data-part=${name}]`);
    if (!part) return;
    part.unfolded = part.querySelector("details")?.open ?? part.unfolded;
    const scrolled = part.querySelector(".scrolling")?.scrollTop ?? 0;
    part.innerHTML = html;
    part.querySelector("details")?.toggleAttribute("open", Boolean(part.unfolded));
    part.querySelector(".scrolling")?.scrollTo(0, scrolled);
    const row = part.querySelector(".chosen");
    row?.parentElement.scrollTo(0, row.offsetTop - row.parentElement.clientHeight / 2);
  }

  #showMap(place, here) {
    const map = this.#scope.querySelector("#map"), key = `${place} ${this.speed < 8 && this.scene.turn}`;
    if (!map) return;
    if (this.#mapped !== key) {
      this.#mapped = key;
      load(map, `${this.run}/map?${new URLSearchParams({ decision: this.scene.decision, place })}`);
    }
    for (const dot of here ? map.querySelectorAll(".here, .halo") : []) {
      const [x, y] = here.map((square) => square + 0.5);
      if (dot.cx.baseVal.value !== x) dot.setAttribute("cx", x);
      if (dot.cy.baseVal.value !== y) dot.setAttribute("cy", y);
    }
  }
}
