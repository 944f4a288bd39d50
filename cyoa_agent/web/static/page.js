// What every page does. Only the server's own templates are ever put into a page as HTML.

export async function get(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${response.status} for ${url}`);
  return response;
}

/** Fill an element from the server. Of overlapping calls, the last one counts. */
export async function load(element, url = element.dataset.load) {
  const call = (element.lastCall = {});
  const html = await get(url).then((response) => response.text(), () => null);
  if (html !== null && element.lastCall === call) element.innerHTML = html;
}

export const scrub = document.querySelector("#scrub");

export function labelScrub() {
  const [turn, turns] = [scrub.value, scrub.max].map((number) => Number(number).toLocaleString("en"));
  scrub.nextElementSibling.value = `Turn ${turn} of ${turns}`;
}

document.querySelectorAll("[data-load]").forEach((element) => load(element));

scrub?.addEventListener("input", labelScrub);
if (!document.querySelector("#watch")) {
  scrub?.addEventListener("change", () => location.assign(`${scrub.dataset.turns}/${scrub.value}`));
}

for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", async () => {
    const code = button.previousElementSibling;
    getSelection().selectAllChildren(code); // There is no clipboard for a page from another machine.
    await navigator.clipboard?.writeText(code.textContent);
    button.textContent = navigator.clipboard ? "Copied" : "Selected";
  });
}

for (const image of document.querySelectorAll(".runs img")) {
  const hide = () => (image.hidden = true);
  if (image.complete && !image.naturalWidth) hide();
  image.addEventListener("error", hide);
}

addEventListener("keydown", (event) => {
  const way = { ArrowLeft: "prev", ArrowRight: "next" }[event.key];
  if (way && !event.altKey && !event.metaKey && !event.target.matches("input")) {
    document.querySelector(`a[rel=${way}][href]`)?.click();
  }
});
