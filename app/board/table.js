// Shows a fight: the board, the cards and the story.
import { caption, layCards } from "./cards.js";
import { byId, element, shape } from "./dom.js";
import { beginStory } from "./story.js";

/** @typedef {ReturnType<typeof layTable>} Table */

/**
 * @param {import("./kinds.js").Standing["stage"]} stage @param {import("./kinds.js").Portrait[]} units
 * @param {string} [image] The address of the picture under the map.
 */
export function layTable({ map, tiles, plan }, units, image) {
  const svg = byId("board");
  svg.replaceChildren();
  const showOnBoard = drawBoard(svg, map, tiles, units, plan, image),
    showCards = layCards(units);
  const [spots, effects] = [shape("g", {}), shape("g", { class: "effects" })];
  svg.append(spots, effects);
  byId("table").classList.toggle("gridless", !map.length);
  byId("frame").style.setProperty("--shape", map.length ? map[0].length / map.length : 1);
  /** @type {import("./kinds.js").FullScene} */
  let scene;
  const unitOf = (/** @type {string | null} */ id) => units.find((unit) => unit.id === id);
  const tokenOf = (/** @type {string | null} */ id) => scene.tokens.find((token) => units[token.unit].id === id);
  const tell = beginStory((id) => unitOf(id)?.side ?? "");

  /** @param {import("./kinds.js").FullScene} next */
  function showScene(next) {
    scene = next;
    showOnBoard(scene);
    showCards(scene);
    byId("round").textContent = scene.headline.split(". ")[0];
    byId("captions").replaceChildren(...scene.captions.map(caption));
    const used = (scene.rows.length ? scene.rows : map).join("");
    const terrain = Object.values(tiles).filter(({ symbol }) => !".#".includes(symbol) && used.includes(symbol));
    const marks = new Set(
      scene.marks
        .filter(({ goal }) => goal)
        .map(({ label }) => label)
        .filter(Boolean),
    );
    byId("terrain").replaceChildren(
      ...terrain.map(({ name, colour }) => key(name, colour)),
      ...[...marks].map((label) => element("span", {}, element("i", { className: "goal" }), label)),
    );
  }

  /** @param {SVGElement} made */
  function flourish(made) {
    made.addEventListener("animationend", () => made.remove());
    effects.append(made);
  }

  /** @param {import("./kinds.js").Step} step */
  function showStep({ decision, events, scene: after }) {
    const before = scene;
    showScene(after);
    tell(events, decision?.destination ? decision.unit : null);
    const [from, to] = [decision?.unit, decision?.target].map((id) => tokenOf(id ?? null)?.at);
    if (from && to) {
      flourish(
        shape("line", { class: "blow", x1: from[0] + 0.5, y1: from[1] + 0.5, x2: to[0] + 0.5, y2: to[1] + 0.5 }),
      );
    }
    for (const { at, unit, health, down } of after.tokens) {
      const was = before.tokens.find((token) => token.unit === unit),
        hurt = was?.at && health < was.health;
      const missed = events.some(({ kind, target }) => kind === "miss" && target === units[unit].id);
      if (!at || !(hurt || missed)) continue;
      const where = { x: at[0] + 0.5, y: Math.max(0.9, at[1] + 0.2), class: hurt ? "cry hurt" : "cry" };
      flourish(shape("text", where, !hurt ? "Miss" : down ? "Down!" : "Hit!"));
    }
  }

  const nameOf = (/** @type {string} */ id) => unitOf(id)?.name ?? id;
  const isFree = (/** @type {number[]} */ space) =>
    scene.tokens.every(({ at, down }) => down || `${at}` !== `${space}`);
  return { spots, isFree, unitOf, nameOf, tokenOf, showScene, showStep, tell, hasMap: map.length > 0 };
}

/** @param {string} name @param {string} colour */
function key(name, colour) {
  const swatch = element("i");
  swatch.style.background = colour;
  return element("span", {}, swatch, name);
}
