// The game's screen. The server sends clips: tall pictures, each of many screens one under another.
import { get } from "./page.js";

const SCREENS_A_CLIP = 90;

export class Film {
  #clips = new Map();
  #drawn = 0;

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
    this.#paint(clip.image, row, clip.screens);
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
    const drawn = ++this.#drawn;
    const image = await this.#image(`screen.png?frame=${frame}`).catch(() => null);
    if (image && drawn === this.#drawn) this.#paint(image, 0, 1);
    image?.close();
  }

  /** Draw one of the screens in an image. The canvas takes the size of the emulator's screen. */
  #paint(image, row, screens) {
    const { canvas } = this.context, width = image.width, height = image.height / screens;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.context.drawImage(image, 0, row * height, width, height, 0, 0, width, height);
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
      this.#image(`clip.png?${key}&count=${count}`).then(
        (image) => (clip.image = image),
        () => setTimeout(() => (clip.count = 0), 2000),
      );
    }
    return this.#clips.get(key);
  }

  async #image(path) {
    return createImageBitmap(await (await get(`${this.run}/${path}`)).blob());
  }
}
