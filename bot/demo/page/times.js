// Discord's timestamps, in the reader's language and time zone.

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
  s: { dateStyle: "short", timeStyle: "short" },
  S: { dateStyle: "short", timeStyle: "medium" },
};

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [
  ["year", 31_557_600],
  ["month", 2_629_800],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
];

/**
 * @param {ParentNode} root
 * @param {string} selector
 */
export function showTimes(root, selector = "time") {
  const language = document.documentElement.lang;
  for (const time of /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(selector))) {
    const at = Number(time.dataset.at);
    const style = STYLES[time.dataset.style ?? ""];
    const text = style ? new Date(at * 1000).toLocaleString(language, style) : fromNow(at, language);
    if (time.textContent !== text) time.textContent = text;
    time.ariaLive = "off"; // or a screen reader would call out every second
  }
}

/**
 * @param {number} at
 * @param {string} language
 */
function fromNow(at, language) {
  const seconds = at - Date.now() / 1000;
  const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? ["second", 1];
  return new Intl.RelativeTimeFormat(language).format(Math.round(seconds / size), unit);
}

setInterval(() => showTimes(document, "time[data-style=R]"), 250);
