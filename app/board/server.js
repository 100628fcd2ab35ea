// Calls the server, and tells the user when something goes wrong.
import { byId } from "./dom.js";

const SILENT =
  "Quintain does not answer. Start it again in the same folder, and your work will be there. " +
  "Meanwhile you can still save it as a download.";

/** Its message is fit to show. */
export class Trouble extends Error {}

/** @typedef {(route: string, body?: any) => Promise<any>} Answering Without a body it is a GET. */

/** @type {Answering} */
let answering = overHttp;

/** A site has no server, and answers its own calls. @param {Answering} other */
export const answerWith = (other) => void (answering = other);

/** @type {Answering} */
export const call = (route, body) => answering(route, body);

/** @param {string} message */
export const asTrouble = (message) =>
  new Trouble(`${message.charAt(0).toUpperCase()}${message.slice(1).replace(/\.?$/, ".")}`);

/** @type {Answering} */
async function overHttp(route, body) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(route, body && { method: "POST", headers, body: JSON.stringify(body) }).catch(() => {
    throw new Trouble(SILENT);
  });
  const reply = await response.json().catch(() => ({}));
  if (response.ok) return reply;
  throw asTrouble(reply.error?.message ?? "the game's rules have failed. The terminal says where");
}

/** @param {string} route @param {object} [body] */
export const bench = (route, body = {}) => call(`bench/${route}`, body);

/** @param {unknown} error */
export function report(error) {
  byId("trouble").textContent = error instanceof Trouble ? error.message : "Something went wrong. Reload the page.";
  if (!(error instanceof Trouble)) throw error;
}

/** Runs one piece of work after another, and marks a part of the page as busy meanwhile. @param {string} id */
export function queueFor(id) {
  let latest = Promise.resolve(),
    waiting = 0;
  /** @param {() => unknown} work */
  return (work) => {
    byId(id).ariaBusy = String(++waiting > 0);
    const run = async () => {
      byId("trouble").textContent = "";
      try {
        await work();
      } finally {
        byId(id).ariaBusy = String(--waiting > 0);
      }
    };
    latest = latest.then(run, run).catch(report);
    return latest;
  };
}
