// Each unit's card, which opens into its sheet, and the captions above the board.
import { byId, element, icon, shape } from "./dom.js";
import { inWords, spelt } from "./words.js";

const MOST_SEGMENTS = 12;

/** Returns how to show a scene's tokens on them. @param {import("./kinds.js").Portrait[]} units */
export function layCards(units) {
  const cards = units.map((unit) => {
    const health = element("i"),
      status = element("span", { className: "status" }),
      tags = element("span");
    const meter = element("span", { className: "meter" }, health);
    const summary = element("summary", {}, icon(unit), element("strong", {}, unit.name), meter, status, tags);
    const rows = [
      ...Object.entries(unit.sheet).map(([key, value]) => [key, spelt(value)]),
      ...Object.entries(unit.meanings),
    ];
    const sheet = rows.flatMap(([key, text]) => [element("dt", {}, inWords(key)), element("dd", {}, text)]);
    const card = element(
      "li",
      { className: `card ${unit.side}` },
      element("details", {}, summary, element("dl", {}, ...sheet)),
    );
    return { card, health, status, tags };
  });
  byId("cards").replaceChildren(...cards.map(({ card }) => card));

  /** @param {Scene} scene */
  return (scene) => {
    for (const token of scene.tokens) {
      const { card, health, status, tags } = cards[token.unit];
      health.style.width = `${100 * token.health}%`;
      status.textContent = token.status;
      tags.replaceChildren(...token.tags.map((tag) => element("span", { className: "tag" }, tag)));
      card.classList.toggle("down", token.down);
      card.classList.toggle("acting", token.unit === scene.actor);
    }
  };
}

/** Each "3 of 8" in it gets a clock. @param {string} text */
export function caption(text) {
  const counts = [...text.matchAll(/(\d+) of (\d+)/g)].filter(([, , most]) => +most > 1 && +most <= MOST_SEGMENTS);
  const clocks = counts.map(([, filled, most]) => clock(+filled, +most));
  return element("p", { className: "caption" }, ...clocks, element("span", {}, text));
}

/** @param {number} filled @param {number} segments */
function clock(filled, segments) {
  const point = (/** @type {number} */ turn) => `${Math.sin(2 * Math.PI * turn)} ${-Math.cos(2 * Math.PI * turn)}`;
  const slices = Array.from({ length: segments }, (_, segment) => {
    const d = `M0 0L${point(segment / segments)}A1 1 0 0 1 ${point((segment + 1) / segments)}Z`;
    return shape("path", { d, class: segment < filled ? "filled" : "" });
  });
  return shape("svg", { class: "clock", viewBox: "-1.1 -1.1 2.2 2.2", "aria-hidden": "true" }, ...slices);
}
