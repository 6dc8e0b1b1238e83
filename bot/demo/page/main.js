// The page around the messages, and what each click does. Nothing on the page knows the game.

import { countProblem } from "./components.js";
import { showProblem, startComposer, type } from "./composer.js";
import { byId, element, morph, within } from "./dom.js";
import { showForm } from "./form.js";
import { follow, showMessages, startAfresh } from "./messages.js";
import { act, listen, visit, words } from "./server.js";

const member = byId("member", HTMLSelectElement);
const language = byId("language", HTMLSelectElement);

let here = "";
/** @type {Element | null} */
let pointedOut = null;
/** The newest message that this tab has seen, by channel. @type {Map<string, bigint>} */
const seen = new Map();

/** @param {Tab} tab */
function showTab(tab) {
  here = tab.channel;
  document.documentElement.lang = tab.language;
  document.title = `${tab.as} · Holecard`;
  for (const it of document.querySelectorAll("[data-word]"))
    it.textContent = words[it.getAttribute("data-word") ?? ""] ?? "";
  for (const it of document.querySelectorAll("[data-label]"))
    it.ariaLabel = words[it.getAttribute("data-label") ?? ""] ?? "";
  byId("line", HTMLInputElement).placeholder = words.compose ?? "";
  byId("setup-command", HTMLElement).textContent = tab.setup;
  member.replaceChildren(...tab.members.map((name) => new Option(name, name, false, name === tab.as)));
  const languages = Object.entries(tab.languages);
  language.replaceChildren(...languages.map(([code, name]) => new Option(name, code, false, code === tab.language)));
  showProblem("");
  startAfresh();
}

/** @param {Channel[]} channels */
function showChannels(channels) {
  if (!channels.some((channel) => channel.id === here)) return visit({}); // it is gone, so the server picks another
  const list = byId("channels", HTMLElement);
  morph(list, channels.map(channelButton));
  // On a phone the list scrolls sideways, and the thread that matters may be out of sight.
  const important = list.querySelector("button:has(b)") ?? list.querySelector("[aria-current]");
  if (important !== pointedOut) important?.scrollIntoView({ block: "nearest", inline: "nearest" });
  pointedOut = important;
}

/** @param {Channel} channel */
function channelButton({ id, name, thread, archived, last, ping }) {
  if (id === here) seen.set(id, BigInt(last));
  const read = seen.get(id) ?? 0n;
  const looks = [thread && "thread", archived && "archived", BigInt(last) > read && "unread"].filter(Boolean).join(" ");
  const current = id === here && "page";
  return element(
    "button",
    { type: "button", class: looks, "data-key": id, "data-channel": id, "aria-current": current },
    element("span", {}, name),
    BigInt(ping) > read && !archived && element("b", { role: "img", "aria-label": words.mentioned }, "@"),
  );
}

/** @param {Outcome} outcome */
function showOutcome({ problem, form }) {
  showProblem(problem);
  if (form) showForm(form, showOutcome);
}

/**
 * @param {HTMLElement} button
 * @param {string} message
 */
async function press(button, message) {
  const menu = button.closest("details");
  const single = button.getAttribute("value");
  if (menu && single === null && countProblem(menu)) return showProblem(countProblem(menu));
  const ticked = [...(menu?.querySelectorAll("input") ?? [])].filter((box) => box.checked).map((box) => box.value);
  if (menu) closeMenu(menu);
  follow(message, "foot");
  const { press: custom_id, kind } = button.dataset;
  button.ariaBusy = "true";
  const outcome = await act({ type: "press", message, custom_id, kind, values: single === null ? ticked : [single] });
  button.ariaBusy = null;
  showOutcome(outcome);
}

/** @param {HTMLDetailsElement} menu */
function closeMenu(menu) {
  menu.open = false;
  menu.querySelector("summary")?.focus();
}

document.addEventListener("click", async (event) => {
  const target = within(event, "[data-press], [data-dismiss], [data-channel], [data-command]");
  if (!target) return;
  event.preventDefault();
  const { channel, command, message: linked } = target.dataset;
  const message = target.closest("article")?.dataset.key ?? "";
  if (command) type(command);
  else if (channel) {
    if (channel !== here) visit({ channel });
    if (linked) follow(linked, "foot");
  } else if ("dismiss" in target.dataset) showOutcome(await act({ type: "dismiss", message }));
  else await press(target, message);
});

document.addEventListener("keydown", (event) => {
  const menu = within(event, "details[open]");
  if (event.key === "Escape" && menu instanceof HTMLDetailsElement) closeMenu(menu);
});

member.onchange = () => visit({ as: member.value });
language.onchange = async () => {
  visit({ language: language.value });
  showOutcome(await act({ type: "language" }));
};

startComposer(showOutcome);
listen({
  tab: showTab,
  update(update) {
    showChannels(update.channels);
    showMessages(update);
  },
  offline: () => showProblem(words.offline),
});
