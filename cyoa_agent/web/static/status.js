// Asking after a run, so that no page says "live" once the run or the viewer has stopped.
import { get, sleep } from "./server.js";

const POLL_MS = 1000, PATIENCE_MS = 10000;

/** Call `listener` with the run's status every second, or with null while there is no such run or no viewer. */
export async function followStatus(run, listener) {
  for (;;) {
    const status = await get(`${run}/status`, { signal: AbortSignal.timeout(PATIENCE_MS) })
      .then((response) => response.json())
      .catch(() => null);
    listener(status);
    await sleep(POLL_MS);
  }
}

const OFFLINE = {
  status: '<span class="status offline">offline</span>',
  notice: '<p class="notice">The viewer has stopped or cannot be reached. This page goes on by itself once it is back: <code>cyoa serve</code> starts it.</p>',
};
const shown = {};

/** Show a status in the head of a run's page. */
export function showStatus(status) {
  for (const [name, html] of Object.entries(status?.parts ?? OFFLINE)) {
    if (shown[name] !== html) document.querySelector(`[data-part=${name}]`).innerHTML = shown[name] = html;
  }
}
