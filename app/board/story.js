// The log, and the dice of the latest roll.
import { byId, element, shape } from "./dom.js";

/** @typedef {import("./kinds.js").Bonus} Bonus */
/** @typedef {import("./kinds.js").Happening} Happening */

const PIPS = [[4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number} face @param {number} sides */
function die(face, sides) {
  const pips = sides === 6 ? PIPS[face - 1] : [];
  const marks = pips.map((pip) => shape("circle", { cx: 1 + (pip % 3), cy: 1 + Math.floor(pip / 3), r: 0.38 }));
  const body = shape("rect", { width: 4, height: 4, rx: sides === 6 ? 0.7 : 1.6 });
  const about = { class: "die", viewBox: "0 0 4 4", role: "img", "aria-label": `${face} on a d${sides}` };
  return shape("svg", about, body, ...marks, ...(sides === 6 ? [] : [shape("text", { x: 2, y: 2 }, `${face}`)]));
}

/** The first part of the number to beat has no sign. @param {Bonus[]} bonuses @param {boolean} against */
function worded(bonuses, against) {
  return bonuses
    .filter((bonus) => bonus.against === against)
    .map(({ name, amount }, place) => `${amount < 0 ? "−" : against && !place ? "" : "+"}${Math.abs(amount)} ${name}`);
}

/** Splits events into runs of rolls, each with the event that they decide. @param {Happening[]} events */
function throwsIn(events) {
  /** @type {Happening[][]} */
  const throws = [];
  events.forEach((event, place) => {
    if (events[place - 1]?.faces.length && event.kind !== "turn") throws.at(-1)?.push(event);
    else if (event.faces.length || event.bonuses.length) throws.push([event]);
  });
  return throws;
}

/** @param {Happening[]} events */
function shownThrow(events) {
  const chips = (/** @type {Bonus[]} */ bonuses, against = false) =>
    worded(bonuses, against).map((words) => element("span", { className: against ? "bonus against" : "bonus" }, words));
  /** @type {Element[]} A row for each roll. What the last event adds goes in the last row. */
  const rows = [];
  for (const { faces, sides, bonuses } of events) {
    if (faces.length || !rows.length) rows.push(element("div", { className: "parts" }));
    rows.at(-1)?.append(...faces.map((face) => die(face, sides)), ...chips(bonuses));
  }
  const toBeat = events.flatMap(({ bonuses }) => chips(bonuses, true));
  const text = events.map((event) => event.text).join(" ");
  const against = toBeat.length ? [element("p", {}, "against ", ...toBeat)] : [];
  return element("div", {}, ...rows, ...against, element("p", {}, text));
}

/** @param {Bonus[]} bonuses */
function aside(bonuses) {
  const [added, toBeat] = [false, true].map((against) => worded(bonuses, against));
  const words = [added.join(", "), toBeat.length > 1 && `against ${toBeat.join(", ")}`].filter(Boolean).join("; ");
  return words ? [element("small", {}, ` (${words})`)] : [];
}

/** Empties both, and returns how to add to them. @param {(id: string | null) => string} sideOf */
export function beginStory(sideOf) {
  const log = byId("log");
  /** @type {string | null} Whose step the latest line tells. */
  let walking = null;
  log.replaceChildren();
  byId("dice").replaceChildren();

  /** A walk keeps only its last step. @param {Happening[]} events @param {string | null} walker */
  return (events, walker = null) => {
    if (!events.length) return;
    if (walker && walker === walking && events[0].kind !== "roll") log.lastChild.remove();
    walking = events.length === 1 ? walker : null;
    for (const { text, kind, unit, bonuses } of events) {
      const className = `${sideOf(unit)} ${["roll", "turn"].includes(kind) ? kind : ""}`;
      log.append(element("li", { className }, text, ...aside(bonuses)));
    }
    const throws = throwsIn(events).slice(-2);
    if (throws.length) byId("dice").replaceChildren(...throws.map(shownThrow));
    byId("scroll").scrollTop = log.scrollHeight;
  };
}
