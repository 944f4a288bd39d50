// The game's screen. The server sends clips: tall pictures, each of many screens one under another.
// With each come its live states, which say what the game's state is from a frame on.
import { get, sleep } from "./server.js";

const SCREENS_A_CLIP = 90, RETRY_MS = 2000;

export class Film {
  #clips = new Map();
  #drawn = 0;
  #painted = {};
  /** The state of the game in the picture, or null if it is not known. */
  liveState = null;
  /** Why the server refused the last picture, if it did. */
  refusal = "";

  constructor(canvas, run) {
    this.context = canvas.getContext("2d");
    this.run = run;
  }

  /** Draw the screen at a frame, of the `total` played. False while it is still being fetched. */
  draw(frame, speed, total) {
    const step = 2 * speed;
    const screen = Math.max(0, Math.floor(frame / step) - 1);
    const index = Math.floor(screen / SCREENS_A_CLIP), row = screen % SCREENS_A_CLIP;
    const clip = this.#clip(index, row, step, total);
    if (!clip?.image) return !clip;
    this.#drawn++;
    this.#paint(clip, row, clip.screens, (screen + 1) * step);
    const next = this.#clip(index + 1, 0, step, total);
    for (const [key, other] of this.#clips) {
      if (other !== clip && other !== next) {
        other.image?.close();
        this.#clips.delete(key);
      }
    }
    return true;
  }

  /** Draw the screen where the game waits, unless something else is drawn first. */
  async still(frame) {
    for (const drawn = ++this.#drawn; drawn === this.#drawn; await sleep(RETRY_MS)) {
      const still = await this.#fetch("screen.png", `frame=${frame}`).catch(() => null);
      if (!still) continue;
      if (drawn === this.#drawn) this.#paint(still, 0, 1, frame);
      return still.image.close();
    }
  }

  /** Draw one of the screens in an image. The canvas takes the size of the emulator's screen. */
  #paint({ image, liveStates }, row, screens, frame) {
    if (this.#painted.image === image && this.#painted.row === row) return;
    this.#painted = { image, row };
    const { canvas } = this.context, width = image.width, height = image.height / screens;
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      document.body.style.setProperty("--screen-ratio", width / height);
    }
    this.context.drawImage(image, 0, row * height, width, height, 0, 0, width, height);
    for (const liveState of liveStates) {
      if (liveState.frame <= frame) this.liveState = { ...liveState, parts: { ...this.liveState?.parts, ...liveState.parts } };
    }
  }

  /** Clips start at the same frames for everyone, so viewers share the server's work. */
  #clip(index, row, step, total) {
    const start = index * SCREENS_A_CLIP * step, key = `start=${start}&step=${step}`;
    const count = Math.min(SCREENS_A_CLIP, Math.floor((total - start) / step));
    if (row >= count) return null;
    if (!(this.#clips.get(key)?.count > row)) {
      const clip = { count, screens: count };
      this.#clips.get(key)?.image?.close();
      this.#clips.set(key, clip);
      this.#fetch("clip.png", `${key}&count=${count}`).then(
        (footage) => Object.assign(clip, footage),
        () => setTimeout(() => (clip.count = 0), RETRY_MS),
      );
    }
    return this.#clips.get(key);
  }

  /** The live states are asked for second, when the server has them in its cache. */
  async #fetch(picture, query) {
    const response = await get(`${this.run}/${picture}?${query}`).catch((error) => {
      this.refusal = error.refusal ?? "";
      throw error;
    });
    this.refusal = "";
    const blob = await response.blob();
    const liveStates = await (await get(`${this.run}/live-states?${query}`)).json();
    return { liveStates, image: await createImageBitmap(blob) };
  }
}
