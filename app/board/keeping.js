// Keeps each fight and draft in the server's folder, and its id in the address, so that nothing is ever lost.
import { byId, element } from "./dom.js";
import { bench, report } from "./server.js";

/** @typedef {"fights" | "drafts"} Kind */

let writing = Promise.resolve();

export const newId = () => `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 8)}`;

/** @param {string} key */
export const addressed = (key) => new URLSearchParams(location.hash.slice(1)).get(key);

/** @param {string} key @param {string} value */
export function address(key, value) {
  const parts = new URLSearchParams(location.hash.slice(1));
  parts.set(key, value);
  history.replaceState(null, "", `#${parts}`);
}

/** The browser holds it until the server has it. @param {Kind} kind @param {string} id @param {object} content */
export function keep(kind, id, content) {
  const key = `quintain ${kind} ${id}`,
    text = JSON.stringify(content);
  address(kind, id);
  localStorage.setItem(key, text);
  writing = writing
    .then(async () => {
      if (localStorage.getItem(key) !== text) return; // a later one follows
      await bench("keep", { kind, id, content: JSON.parse(text) });
      if (localStorage.getItem(key) === text) localStorage.removeItem(key);
    })
    .catch(report);
}

/** @param {Kind} kind @param {string} id */
export async function kept(kind, id) {
  const unsent = localStorage.getItem(`quintain ${kind} ${id}`);
  return unsent ? JSON.parse(unsent) : bench("kept", { kind, id });
}

/** Lists them in a dialog, as buttons whose values are their ids. @param {Kind} kind */
export async function listRecent(kind) {
  /** @type {{id: string, title: string, seconds: number}[]} */
  const found = await bench("recent", { kind });
  byId(`recent-${kind}`).replaceChildren(
    ...found.map(({ id, title, seconds }) => {
      const when = new Date(1000 * seconds).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
      return element("li", {}, element("button", { value: `kept ${id}` }, `Go on with ${title}, from ${when}`));
    }),
  );
}
