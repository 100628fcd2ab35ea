// Keeps a site's fights in the browser.
import { Trouble } from "../server.js";

const MOST_KEPT = 20;

/** The routes `keep`, `kept` and `recent`. Pages on one host or disk share their storage. @param {string} site */
export function shelfOf(site) {
  const key = `quintain site ${site}`;
  /** @returns {{id: string, seconds: number, title: string, content: object}[]} The latest is first. */
  const recent = () => JSON.parse(localStorage.getItem(key) ?? "[]");
  return {
    recent,

    /** @param {{id: string, content: {title: string}}} request */
    keep({ id, content }) {
      const latest = { id, content, title: content.title, seconds: Date.now() / 1000 };
      const all = [latest, ...recent().filter((each) => each.id !== id)];
      localStorage.setItem(key, JSON.stringify(all.slice(0, MOST_KEPT)));
    },

    /** @param {{id: string}} request */
    kept({ id }) {
      const found = recent().find((each) => each.id === id);
      if (!found) throw new Trouble("This browser does not have that fight. Choose New to begin one.");
      return found.content;
    },
  };
}
