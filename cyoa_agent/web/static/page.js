// What every page does.
import { load } from "./server.js";
import { followStatus, showStatus } from "./status.js";

const COPIED_MS = 2000;

export const scrub = document.querySelector("#scrub");

export function labelScrub() {
  const [turn, turns] = [scrub.value, scrub.max].map((number) => Number(number).toLocaleString("en"));
  scrub.nextElementSibling.value = `Turn ${turn} of ${turns}`;
}

document.querySelectorAll("[data-load]").forEach((element) => load(element));

scrub?.addEventListener("input", labelScrub);
if (!document.querySelector("#watch")) {
  scrub?.addEventListener("change", () => location.assign(`${scrub.dataset.turns}/${scrub.value}`));
  const live = document.querySelector("[data-live]");
  if (live) followStatus(live.dataset.run, showStatus);
}

for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", async () => {
    const code = button.previousElementSibling;
    getSelection().selectAllChildren(code); // There is no clipboard for a page from another machine.
    await navigator.clipboard?.writeText(code.textContent);
    button.textContent = navigator.clipboard ? "Copied" : "Selected";
    setTimeout(() => (button.textContent = "Copy"), COPIED_MS); // On Watch, the command changes with the turn.
  });
}

for (const image of document.querySelectorAll(".runs img")) {
  const hide = () => (image.hidden = true);
  if (image.complete && !image.naturalWidth) hide();
  image.addEventListener("error", hide);
}

// A search hit: `q` has its words as the page writes them, and the hash names the part that holds them.
function showHit(part, words) {
  const texts = document.createTreeWalker(part, NodeFilter.SHOW_TEXT), range = document.createRange();
  while (texts.nextNode()) {
    const at = texts.currentNode.data.indexOf(words);
    if (at < 0) continue;
    range.setStart(texts.currentNode, at);
    range.setEnd(texts.currentNode, at + words.length);
    range.surroundContents(document.createElement("mark"));
    break;
  }
  const hit = part.querySelector("mark") ?? part, show = () => hit.scrollIntoView({ block: "center" });
  hit.closest("details")?.toggleAttribute("open", true);
  history.scrollRestoration = "manual"; // A reload would restore the page's position, but not a list's.
  const layout = new ResizeObserver(show); // Pictures that come later move it, until the reader does.
  layout.observe(document.body);
  addEventListener("load", () => requestAnimationFrame(show));
  for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, () => layout.disconnect());
}

const target = document.getElementById(location.hash.slice(1)), sought = new URLSearchParams(location.search).get("q");
if (target && sought) showHit(target, sought);

// A table that is too wide wraps its cells, and failing that becomes a list. To scroll it would cut a number.
const fitting = new ResizeObserver((entries) => requestAnimationFrame(() => entries.forEach(({ target }) => fit(target))));

function fit(box) {
  box.classList.remove("wrapped", "stacked");
  for (const form of ["wrapped", "stacked"]) {
    if (box.scrollWidth > box.clientWidth) box.classList.add(form);
  }
}

for (const box of document.querySelectorAll(".table")) {
  const heads = box.querySelectorAll("thead th");
  for (const cell of box.querySelectorAll("td")) cell.dataset.head = heads[cell.cellIndex]?.textContent ?? "";
  fit(box);
  fitting.observe(box);
}

addEventListener("keydown", (event) => {
  const way = { ArrowLeft: "prev", ArrowRight: "next" }[event.key];
  if (way && !event.altKey && !event.metaKey && !event.target.matches("input")) {
    document.querySelector(`a[rel=${way}][href]`)?.click();
  }
});
