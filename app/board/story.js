// The log, and the dice of the latest roll.
import { byId, element, shape } from "./dom.js";

const PIPS = [[4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number} face @param {number} sides */
function die(face, sides) {
  const pips = sides === 6 ? PIPS[face - 1] : [];
  const marks = pips.map((pip) => shape("circle", { cx: 1 + (pip % 3), cy: 1 + Math.floor(pip / 3), r: 0.38 }));
  const body = shape("rect", { width: 4, height: 4, rx: sides === 6 ? 0.7 : 1.6 });
  const about = { class: "die", viewBox: "0 0 4 4", role: "img", "aria-label": `${face} on a d${sides}` };
  return shape("svg", about, body, ...marks, ...(sides === 6 ? [] : [shape("text", { x: 2, y: 2 }, `${face}`)]));
}

/** Empties both, and returns how to add to them. @param {(id: string | null) => string} sideOf */
export function beginStory(sideOf) {
  const log = byId("log");
  /** @type {string | null} Whose step the latest line tells. */
  let walking = null;
  log.replaceChildren();
  byId("dice").replaceChildren();

  /** A walk keeps only its last step. @param {import("./kinds.js").Happening[]} events @param {string | null} walker */
  return (events, walker = null) => {
    if (!events.length) return;
    if (walker && walker === walking && events[0].kind !== "roll") log.lastChild.remove();
    walking = events.length === 1 ? walker : null;
    for (const { text, kind, unit } of events) {
      log.append(element("li", { className: `${sideOf(unit)} ${["roll", "turn"].includes(kind) ? kind : ""}` }, text));
    }
    byId("scroll").scrollTop = log.scrollHeight;
    const rolls = events.flatMap((event, place) => (event.faces.length ? [place] : [])).slice(-2);
    if (!rolls.length) return;
    byId("dice").replaceChildren(
      ...rolls.map((place) => {
        const { faces, sides, text } = events[place],
          next = events[place + 1];
        const told = next && !next.faces.length && next.kind !== "turn" ? `${text} ${next.text}` : text;
        return element("div", {}, ...faces.map((face) => die(face, sides)), element("p", {}, told));
      }),
    );
  };
}
