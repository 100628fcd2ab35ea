// Names from the rules, as a player would say them.

/** @type {Record<string, string>} */
const DIRECTIONS = {
  n: "north",
  ne: "north-east",
  e: "east",
  se: "south-east",
  s: "south",
  sw: "south-west",
  w: "west",
  nw: "north-west",
};

/** @param {string} name */
export const spaced = (name) => name.replace(/[-_]/g, " ");

/** @param {string} name */
export const inWords = (name) => name.charAt(0).toUpperCase() + spaced(name.slice(1));

/** @param {number} number @param {string} one @param {string} [many] */
export const counted = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

/**
 * As in "Strike Ogre, 2 dice".
 * @param {import("./kinds.js").Decision} decision @param {import("./kinds.js").Game} game
 * @param {(id: string) => string} nameOf
 */
export function describe({ verb, thing, target, direction, dice }, game, nameOf) {
  const aim = thing ? spaced(thing) : target ? nameOf(target) : direction ? DIRECTIONS[direction] : "";
  const amount = game.counts[verb] ? `${game.counts[verb]} ${dice}` : counted(dice, "die", "dice");
  return `${inWords(verb)} ${aim}`.trim() + (dice ? `, ${amount}` : "");
}

/** @param {unknown} value @returns {string} */
export function spelt(value) {
  if (Array.isArray(value)) return value.map(spelt).join(", ");
  if (typeof value !== "object" || value === null) return value === true ? "yes" : spaced(String(value));
  return Object.entries(value)
    .map(([key, each]) => `${spaced(key)} ${spelt(each)}`)
    .join(", ");
}

/** Never rounds to all or nothing what was not. @param {number} share */
export function percent(share) {
  const whole = Math.round(100 * share);
  return whole >= 100 && share < 1 - 1e-9 ? "over 99%" : !whole && share > 0 ? "under 1%" : `${whole}%`;
}
