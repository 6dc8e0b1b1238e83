// The line to the demo. Who this tab is, its channel and its language all stand in the page's address.

const RETRY_MS = 1000;
const LARGEST_UPLOAD = 10 * 2 ** 20;

/** The page's own words, in the tab's language. @type {Record<string, string>} */
export const words = {};

/** @type {WebSocket | undefined} */
let socket;

/** @type {{ tab(tab: Tab): void, update(update: Update): void, offline(): void }} */
let listener;

/** @param {typeof listener} to */
export function listen(to) {
  listener = to;
  visit({ language: new URLSearchParams(location.search).get("language") ?? navigator.language });
}

/**
 * Become another member, or go to another channel or language.
 * @param {Record<string, string>} changes
 */
export function visit(changes) {
  remember(changes);
  socket?.close();
  const opened = new WebSocket(`ws://${location.host}/changes${location.search}`);
  socket = opened;
  opened.onmessage = (event) => {
    if (socket !== opened) return;
    /** @type {{ tab?: Tab, update?: Update }} */
    const { tab, update } = JSON.parse(event.data);
    if (tab) {
      Object.assign(words, tab.words);
      remember({ as: tab.as, channel: tab.channel, language: tab.language });
      listener.tab(tab);
    }
    if (update) listener.update(update);
  };
  opened.onclose = () => {
    if (socket !== opened) return;
    listener.offline();
    setTimeout(() => socket === opened && visit({}), RETRY_MS);
  };
}

/** @param {Record<string, string>} changes */
function remember(changes) {
  const query = new URLSearchParams({ ...Object.fromEntries(new URLSearchParams(location.search)), ...changes });
  history.replaceState(null, "", `?${query}`);
}

/**
 * @param {{ type: string } & Record<string, unknown>} action
 * @returns {Promise<Outcome>}
 */
export async function act(action) {
  try {
    const response = await fetch(`/act${location.search}`, { method: "POST", body: JSON.stringify(action) });
    return response.ok ? await response.json() : { problem: await response.text() };
  } catch {
    return { problem: words.offline };
  }
}

/** @param {File[]} files */
export function tooLarge(files) {
  return files.reduce((size, file) => size + file.size, 0) > LARGEST_UPLOAD;
}

/**
 * @param {File} file
 * @returns {Promise<Upload>}
 */
export function upload(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, content: String(reader.result).split(",")[1] ?? "" });
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}
