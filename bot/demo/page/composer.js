// The box that commands and chat are typed into, with its suggestions.

import { byId, element, within } from "./dom.js";
import { act, tooLarge, upload, words } from "./server.js";

const line = byId("line", HTMLInputElement);
const picker = byId("files", HTMLInputElement);
const help = byId("help", HTMLElement);
const list = byId("offers", HTMLElement);
const attached = byId("attached", HTMLElement);

/** @type {Offer[]} */
let offers = [];
let highlighted = -1;
/** Counts the changes to the line, so that a slow answer about an earlier one is dropped. */
let edition = 0;
/** @type {Promise<void>} */
let asking = Promise.resolve();

/** @param {string | undefined} sentence */
export function showProblem(sentence) {
  byId("problem", HTMLElement).textContent = sentence ?? "";
}

/** @param {string} text */
export function type(text) {
  line.value = text;
  line.focus();
  asking = suggest();
}

async function suggest() {
  const asked = ++edition;
  highlight(-1);
  const outcome = line.value.startsWith("/") ? await act({ type: "suggest", line: line.value }) : {};
  if (asked === edition) showOffers(outcome.suggestions?.offers ?? [], outcome.suggestions?.usage ?? "");
}

/**
 * @param {Offer[]} found
 * @param {string} usage
 */
function showOffers(found, usage) {
  offers = found;
  const rows = offers.map((offer, index) =>
    element("div", { role: "option", id: `offer-${index}` }, element("b", {}, offer.label), " ", offer.detail),
  );
  list.replaceChildren(...rows);
  byId("usage", HTMLElement).textContent = usage;
  help.hidden = !offers.length && !usage;
  line.ariaExpanded = String(offers.length > 0);
  highlight(-1);
}

function closeOffers() {
  edition++;
  showOffers([], "");
}

/** @param {number} index */
function highlight(index) {
  highlighted = index;
  for (const [place, row] of [...list.children].entries()) row.ariaSelected = String(place === index);
  line.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
  list.children[index]?.scrollIntoView({ block: "nearest" });
}

/** @param {number} index */
function take(index) {
  const offer = offers[index];
  if (offer) type(offer.line);
}

function showAttached() {
  const chips = [...(picker.files ?? [])].map((file) => element("button", { type: "button" }, `${file.name} ✕`));
  attached.replaceChildren(...chips);
}

function detach() {
  picker.value = "";
  showAttached();
}

/** @param {(outcome: Outcome) => void} done */
export function startComposer(done) {
  byId("composer", HTMLFormElement).onsubmit = async (event) => {
    event.preventDefault();
    const [text, files] = [line.value, [...(picker.files ?? [])]];
    if (tooLarge(files)) return showProblem(words.tooLarge);
    line.value = "";
    closeOffers();
    const outcome = await act({ type: "send", line: text, uploads: await Promise.all(files.map(upload)) });
    if (outcome.problem)
      line.value ||= text; // so that it can be mended
    else detach();
    done(outcome);
  };
}

line.oninput = () => {
  showProblem("");
  asking = suggest();
};
line.onblur = closeOffers;
line.onkeydown = async (event) => {
  if (event.isComposing) return; // Korean and Chinese keyboards use these keys themselves
  if (event.key === "Escape") return closeOffers();
  if (!offers.length) return;
  if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    event.preventDefault();
    const next = event.key === "ArrowDown" ? highlighted + 1 : Math.max(highlighted, 0) - 1;
    highlight((next + offers.length) % offers.length);
  } else if (event.key === "Enter" && highlighted >= 0) {
    event.preventDefault();
    take(highlighted);
  } else if (event.key === "Tab" && !event.shiftKey) {
    event.preventDefault();
    const index = Math.max(highlighted, 0);
    await asking; // a quick typist is ahead of the suggestions
    take(index);
  }
};

help.onmousedown = (event) => event.preventDefault(); // the line keeps the focus
list.onclick = (event) => take([...list.children].indexOf(within(event, "[role=option]") ?? list));
byId("attach", HTMLButtonElement).onclick = () => picker.click();
picker.onchange = () => {
  showAttached();
  line.focus();
};
attached.onclick = detach;

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && !within(event, "input, textarea, dialog")) line.focus();
});
