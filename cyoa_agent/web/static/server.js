// Fetching from the viewer. Only its own templates are ever put into a page as HTML.

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export async function get(url, options) {
  const response = await fetch(url, options);
  if (response.ok) return response;
  const page = new DOMParser().parseFromString(response.status === 409 ? await response.text() : "", "text/html");
  throw Object.assign(new Error(`${response.status} for ${url}`), { refusal: page.querySelector("#refusal")?.textContent });
}

/** Fill an element from the server. Of overlapping calls, the last one counts. */
export async function load(element, url = element.dataset.load) {
  const call = (element.lastCall = {});
  const html = await get(url).then((response) => response.text()).catch(() => null);
  if (html !== null && element.lastCall === call) element.innerHTML = html;
}
