// Building elements, and changing the page without replacing what is already on it.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Strings become text, never markup. An attribute that is false or missing is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined>} attributes
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) made.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children) if (child) made.append(child);
  return made;
}

/**
 * @template {Element} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no #${id}`);
  return found;
}

/**
 * The element that an event happened in, if it fits the selector.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export function within(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

/**
 * Give `parent` these children, keeping the nodes that match. That keeps the focus, open menus and loaded pictures.
 * @param {Element} parent
 * @param {Node[]} wanted
 */
export function morph(parent, wanted) {
  const old = [...parent.childNodes];
  for (const node of wanted) {
    const match = old.findIndex((it) => it.nodeName === node.nodeName && keyOf(it) === keyOf(node));
    if (match < 0) {
      parent.insertBefore(node, old[0] ?? null);
      continue;
    }
    for (const passed of old.splice(0, match)) passed.remove();
    const kept = old.shift();
    if (kept && kept !== node) update(kept, node);
  }
  for (const left of old) left.remove();
}

/** @param {Node} node */
function keyOf(node) {
  return node instanceof HTMLElement ? (node.dataset.key ?? node.className) : "";
}

/**
 * @param {Node} kept
 * @param {Node} model
 */
function update(kept, model) {
  if (!(kept instanceof HTMLElement && model instanceof HTMLElement)) {
    if (kept.nodeValue !== model.nodeValue) kept.nodeValue = model.nodeValue;
    return;
  }
  for (const name of new Set([...kept.getAttributeNames(), ...model.getAttributeNames()])) {
    const value = model.getAttribute(name);
    if (name === "open" || value === kept.getAttribute(name)) continue;
    if (name === "style")
      kept.style.cssText = model.style.cssText; // the page's policy forbids the attribute
    else if (value === null) kept.removeAttribute(name);
    else kept.setAttribute(name, value);
  }
  morph(kept, [...model.childNodes]);
}
