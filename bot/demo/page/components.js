// Discord's message components. What a press sends stands in the element's data attributes.

import { element } from "./dom.js";
import { words } from "./server.js";

const BUTTON_STYLES = ["", "primary", "secondary", "success", "danger", "secondary"];
const OWN_LINK = /^https:\/\/(?:\w+\.)?discord\.com\/channels\/(?:\d+|@me)\/(\d+)(?:\/(\d+))?/;

/** By Discord's number for the type. @type {Record<number, (part: Component) => HTMLElement>} */
const DRAWERS = {
  1: (part) => element("div", { class: "row" }, ...children(part)),
  2: button,
  3: menu,
  5: menu,
  6: menu,
  7: menu,
  8: menu,
  9: section,
  10: (part) => markup(part.html ?? ""),
  11: (part) => picture(part, "thumbnail"),
  12: (part) => element("div", { class: "gallery" }, ...(part.items ?? []).map((item) => picture(item, "picture"))),
  13: ({ file }) => element("a", { class: "file", href: file?.url, download: file?.name }, file?.name),
  14: (part) =>
    element("hr", { class: `${part.divider === false ? "blank" : ""} ${part.spacing === 2 ? "wide" : ""}` }),
  17: container,
};

/** @param {Component} part */
export function draw(part) {
  return DRAWERS[part.type]?.(part) ?? element("div", { class: "text" }, `[${part.type}]`);
}

/**
 * The server has escaped everything in it that is not its own markup.
 * @param {string} html
 */
export function markup(html) {
  const text = element("div", { class: "text" });
  text.innerHTML = html;
  for (const link of text.querySelectorAll("a")) aim(link);
  return text;
}

/**
 * A link to a channel or a message stays on the page. Any other opens a new tab.
 * @param {HTMLAnchorElement} link
 */
function aim(link) {
  const [, channel, message] = OWN_LINK.exec(link.href) ?? [];
  if (!channel) return Object.assign(link, { target: "_blank", rel: "noreferrer" });
  Object.assign(link.dataset, { channel, message: message ?? "" });
  return Object.assign(link, { href: `?channel=${channel}` });
}

/** @param {Component} part */
function children(part) {
  return (part.components ?? []).map(draw);
}

/** @param {Component} part */
function container(part) {
  const box = element("div", { class: "container" }, ...children(part));
  if (part.accent_color != null) box.style.borderLeftColor = `#${part.accent_color.toString(16).padStart(6, "0")}`;
  return box;
}

/** @param {Component} part */
function section(part) {
  const accessory = part.accessory && draw(part.accessory);
  return element("div", { class: "section" }, element("div", {}, ...children(part)), accessory);
}

/**
 * @param {Component} part
 * @param {string} kind
 */
function picture(part, kind) {
  const image = element("img", { src: part.media?.url, alt: part.description ?? part.media?.name });
  return element("a", { class: kind, href: part.media?.url, target: "_blank" }, image);
}

/** @param {Emoji | undefined} it */
function emoji(it) {
  if (it?.id) return element("img", { class: "emoji", src: `/emojis/${it.name}`, alt: "" });
  return it && element("span", { "aria-hidden": "true" }, it.name);
}

/** @param {Component} part */
function button(part) {
  // Keyed by its label, so that the focus never passes to a button that does something else.
  const look = { class: `button ${BUTTON_STYLES[part.style ?? 2]}`, "data-key": part.label ?? part.emoji?.name };
  const face = [emoji(part.emoji), part.label];
  if (part.url && !part.disabled) return aim(element("a", { ...look, href: part.url }, ...face));
  const sends = { "data-press": part.custom_id, "data-kind": part.type, "aria-label": part.label ?? part.emoji?.name };
  return element("button", { type: "button", ...look, ...sends, disabled: part.disabled }, ...face);
}

/** @param {Choice} choice */
export function choiceText(choice) {
  const description = choice.description && element("small", {}, choice.description);
  return element("span", { class: "choice" }, emoji(choice.emoji), " ", choice.label, description);
}

/**
 * A menu of one choice sends it at once. A menu of several has a button to send them.
 * @param {Component} part
 */
function menu(part) {
  const choices = part.options ?? [];
  const chosen = choices.filter((choice) => choice.default).map((choice) => choice.label);
  const title = chosen.join(", ") || part.placeholder || words.choose;
  if (part.disabled) return element("button", { type: "button", class: "menu", disabled: true }, title);

  const sends = { type: "button", "data-press": part.custom_id, "data-kind": part.type };
  /** @param {Choice} choice */
  const tick = (choice) => element("input", { type: "checkbox", value: choice.value, checked: choice.default });
  const rows =
    (part.max_values ?? 1) > 1
      ? [
          ...choices.map((choice) => element("label", { "data-key": choice.value }, tick(choice), choiceText(choice))),
          element("button", { ...sends, class: "button primary" }, words.send),
        ]
      : choices.map((it) => element("button", { ...sends, "data-key": it.value, value: it.value }, choiceText(it)));
  const limits = { "data-least": part.min_values ?? 1, "data-most": part.max_values ?? 1 };
  return element("details", { class: "menu", ...limits }, element("summary", {}, title), element("div", {}, ...rows));
}

/**
 * Why the boxes that are ticked in a group will not do, if they will not.
 * @param {HTMLElement} group
 */
export function countProblem(group) {
  const { least = "0", most = "0" } = group.dataset;
  const count = group.querySelectorAll("input:checked").length;
  if (count >= Number(least) && count <= Number(most)) return "";
  return (words.count ?? "").replace("{low}", least).replace("{high}", most);
}
