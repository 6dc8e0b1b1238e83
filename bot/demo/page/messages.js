// The channel's messages, and which part of them is in view.

import { draw, markup } from "./components.js";
import { byId, element, morph } from "./dom.js";
import { words } from "./server.js";
import { showTimes } from "./times.js";

/** On a touch screen, the click comes a moment after the finger has left. */
const CLICK_MS = 50;

const scroller = byId("scroller", HTMLElement);
const log = byId("messages", HTMLElement);

/** @type {Update[]} */
let waiting = [];
let held = false;
let releasing = 0;
let place = 0;
let arriving = true;
let atFoot = true;
/** What the member last did, and which edge to show if it is too tall. @type {{ id: string, edge: "top" | "foot" } | null} */
let followed = null;

/** The next update is of another channel or member. */
export function startAfresh() {
  [waiting, arriving, atFoot] = [[], true, true];
}

/**
 * @param {string} id
 * @param {"top" | "foot"} edge
 */
export function follow(id, edge) {
  followed = { id: `m${id}`, edge };
  scroll();
}

/** @param {Update} update */
export function showMessages(update) {
  waiting.push(update);
  flush();
}

function flush() {
  if (held) return;
  const focused = log.contains(document.activeElement) ? document.activeElement : null;
  const home = focused?.closest("article");
  for (const update of waiting.splice(0)) apply(update);
  // The keyboard starts in the newest message. When the focused button goes, it stays in that button's message.
  if (focused ? !focused.isConnected || focused.matches(":disabled") : document.activeElement === document.body) {
    const next = home?.isConnected ? home : log.lastElementChild;
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  }
  scroll();
}

/** @param {Update} update */
function apply({ order, changed }) {
  for (const message of arriving ? [] : changed) {
    if (document.getElementById(`m${message.id}`)) continue;
    if (message.mine) followed = { id: `m${message.id}`, edge: "top" };
    else if (atFoot) followed = null;
  }
  arriving = false;
  const drawn = new Map(changed.map((message) => [message.id, article(message)]));
  morph(
    log,
    order.flatMap((id) => drawn.get(id) ?? document.getElementById(`m${id}`) ?? []),
  );
}

/** @param {Message} message */
function article(message) {
  const avatar = message.bot
    ? element("img", { class: "avatar", src: "icon.svg", alt: "" })
    : element("span", { class: "avatar", "aria-hidden": "true" }, message.author.replace(/\B\D|\s/g, ""));
  const byline = element(
    "div",
    { class: "byline" },
    avatar,
    element("b", {}, message.author),
    element("time", { "data-at": message.at, "data-style": "t" }),
    element("span", {}, message.command),
  );
  const dismiss = element("button", { type: "button", "data-dismiss": true }, words.dismiss);
  const made = element(
    "article",
    { id: `m${message.id}`, "data-key": message.id, class: message.private && "private", tabindex: -1 },
    !message.notice && byline,
    message.thinking && element("div", { class: "text faint" }, words.thinking),
    message.html && markup(message.html),
    message.text && element("div", { class: "text" }, message.text),
    ...message.components.map(draw),
    message.private && element("div", { class: "faint" }, words.private, " · ", dismiss),
  );
  showTimes(made);
  return made;
}

function scroll() {
  if (held) return;
  if (atFoot) scroller.scrollTop = scroller.scrollHeight;
  const box = followed && document.getElementById(followed.id)?.getBoundingClientRect();
  if (box) {
    const view = scroller.getBoundingClientRect();
    const [above, below] = [view.top - box.top, box.bottom - view.bottom];
    if (box.height > view.height) scroller.scrollTop += followed?.edge === "top" ? -above : below;
    else if (above > 0) scroller.scrollTop -= above;
    else if (below > 0) scroller.scrollTop += below;
  }
  notePlace();
}

function notePlace() {
  place = scroller.scrollTop;
  atFoot = scroller.scrollHeight - place - scroller.clientHeight < 24;
}

scroller.addEventListener("scroll", () => {
  if (scroller.scrollTop === place) return; // it was the page that scrolled, not the member
  followed = null;
  notePlace();
});

const resized = new ResizeObserver(scroll);
resized.observe(log);
resized.observe(scroller);

// While a finger or the space bar is down, nothing moves: a press lands on the button that it began on.
function hold() {
  clearTimeout(releasing);
  held = true;
}

function release() {
  if (!held) return;
  clearTimeout(releasing);
  releasing = setTimeout(() => {
    held = false;
    flush();
  }, CLICK_MS);
}

log.addEventListener("pointerdown", (event) => event.button === 0 && hold());
log.addEventListener("keydown", (event) => event.key === " " && hold());
for (const name of ["pointerup", "pointercancel", "contextmenu", "keyup", "blur"]) addEventListener(name, release);
