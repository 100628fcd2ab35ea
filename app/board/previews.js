// Fetches the odds of the actions on offer, a few at a time, and each only once.
import { bench } from "./server.js";

const AT_A_TIME = 3;

/** @param {object} position */
export function previewsAt(position) {
  /** @type {Map<string, Promise<string[]>>} */
  const asked = new Map();
  /** @type {Promise<unknown>} */
  let latest = Promise.resolve();
  let isWanted = true;

  /** Without them, an action can still be played. @param {string[]} actions */
  function fetchFor(actions) {
    /** @type {Promise<Record<string, string[]>>} */
    const reply = latest.then(() => (isWanted ? bench("previews", { position, actions }) : {})).catch(() => ({}));
    for (const action of actions)
      asked.set(
        action,
        reply.then((lines) => lines[action] ?? []),
      );
    latest = reply;
  }

  return {
    /** @param {string[]} actions */
    of(actions) {
      const unknown = actions.filter((action) => !asked.has(action));
      while (unknown.length) fetchFor(unknown.splice(0, AT_A_TIME));
      return actions.map((action) => /** @type {Promise<string[]>} */ (asked.get(action)));
    },
    drop: () => void (isWanted = false),
  };
}
