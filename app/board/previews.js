// What an action or a walk would bring, in words. Each is tried on a position that holds none of the foe's secrets.
import { bench, call } from "./server.js";
import { counted, percent } from "./words.js";

/** @typedef {{chance: number, text: string, harm: Record<string, number>, down: string[]}} Outcome */
/** @typedef {ReturnType<typeof previewsAt>} Previews */

const MOST_LINES = 6,
  MOST_DECLINED = 3;

/**
 * @param {import("./kinds.js").Standing} standing @param {import("./kinds.js").Setting} setting
 * @param {import("./kinds.js").Game} game
 */
export function previewsAt({ position, side, actor, scene, stage }, { units, attacks, harm }, game) {
  /** @type {Map<string, Promise<string[]>>} */
  const asked = new Map();
  /** @type {Promise<unknown>} */
  let latest = Promise.resolve();
  let isWanted = true;

  /** If a foe may react before any die is rolled, the odds are those if it does not. */
  async function oddsOf(/** @type {import("./kinds.js").Decision} */ { name, verb }) {
    let request = { position, action: name },
      { outcomes } = await call("v1/odds", request);
    for (let declined = 0; declined < MOST_DECLINED && attacks.includes(verb) && outcomes.length === 1; declined++) {
      const imagined = await bench("imagined", { position: request.position });
      /** @type {import("./kinds.js").Standing} */
      const next = await call("v1/apply", { ...request, position: imagined });
      if (next.result || next.side === side || next.legal.some((each) => each.verb === game.passing[0])) break;
      request = { position: next.position, action: (next.legal.find(({ passes }) => passes) ?? next.legal[0]).name };
      ({ outcomes } = await call("v1/odds", request));
    }
    const harmOn = (/** @type {boolean} */ isOwn) =>
      units.filter((unit) => (unit.side === side) === isOwn).flatMap((unit) => harmTo(unit, outcomes, harm));
    const isACost = outcomes.every((/** @type {Outcome} */ each) => each.harm[String(actor)] > 0);
    const lines = stage.map.length ? [...harmOn(false), ...(isACost ? [] : harmOn(true))].slice(0, MOST_LINES) : [];
    const lead = request.position === position ? [] : ["If nobody reacts:"];
    return [...lead, ...(lines.length ? lines : likeliest(outcomes))];
  }

  /** What changes on its card and in the captions tells the cost in the game's own terms. @param {string[]} steps */
  async function costOf(steps) {
    const linesOf = (/** @type {import("./kinds.js").FullScene} */ { tokens, captions }) => [
      ...tokens.filter(({ unit }) => units[unit].id === actor).map(({ status }) => `${status}.`),
      ...captions,
    ];
    let walked = await bench("imagined", { position });
    for (const action of steps) walked = (await call("v1/apply", { position: walked, action })).position;
    const after = await call("v1/legal", { position: walked, view: side });
    return linesOf(after.scene).filter((line) => !linesOf(scene).includes(line));
  }

  /** One at a time, and each only once. Without it, an action can still be played. */
  function inTurn(/** @type {string} */ key, /** @type {() => Promise<string[]>} */ work, isStale = () => false) {
    const run = () => (isWanted && !isStale() ? work() : (asked.delete(key), []));
    if (!asked.has(key)) asked.set(key, (latest = latest.then(run).catch(() => [])));
    return /** @type {Promise<string[]>} */ (asked.get(key));
  }

  return {
    of: (/** @type {import("./kinds.js").Decision} */ decision) => inTurn(decision.name, () => oddsOf(decision)),
    /** @param {import("./kinds.js").Walk} walk @param {() => boolean} isStale */
    after({ path }, isStale) {
      const steps = path.map(({ name }) => name);
      return inTurn(JSON.stringify(steps), () => costOf(steps), isStale);
    },
    drop: () => void (isWanted = false),
  };
}

/** @param {Outcome[]} outcomes @param {(outcome: Outcome) => number | boolean} valueOf */
const expected = (outcomes, valueOf) => outcomes.reduce((sum, each) => sum + each.chance * Number(valueOf(each)), 0);

/** @param {import("./kinds.js").Portrait} unit @param {Outcome[]} outcomes @param {string} measure Of harm. */
function harmTo({ id, name }, outcomes, measure) {
  const hurt = expected(outcomes, ({ harm }) => harm[id] > 0);
  if (!hurt) return [];
  const down = expected(outcomes, (each) => each.down.includes(id));
  const mean = expected(outcomes, ({ harm }) => Math.max(0, harm[id] ?? 0)) / hurt;
  const amount =
    measure && mean >= 1 ? `, for about ${counted(Math.round(mean), measure.replace(/(?<!s)s$/, ""), measure)}` : "";
  return [`${percent(hurt)} to hurt ${name}${amount}.${down ? ` ${percent(down)} to down it.` : ""}`];
}

/** @param {Outcome[]} outcomes */
function likeliest(outcomes) {
  /** @type {Map<string, number>} */
  const chances = new Map();
  for (const { text, chance } of outcomes) chances.set(text, (chances.get(text) ?? 0) + chance);
  if (chances.size === 1) return [...chances.keys()].filter(Boolean);
  const told = [...chances].map(([text, chance]) => ({ sentences: text.split(/(?<=[.!]) /), chance }));
  told.sort((one, other) => other.chance - one.chance);
  const common = told[0].sentences.filter((each) => told.every(({ sentences }) => sentences.includes(each)));
  const lines = told.slice(0, MOST_LINES).map(({ sentences, chance }) => {
    const own = sentences.filter((each) => !common.includes(each)).join(" ");
    return `${percent(chance)}: ${own || "Nothing else happens."}`;
  });
  const rest = told.slice(MOST_LINES).reduce((sum, { chance }) => sum + chance, 0);
  return [common.join(" "), ...lines, rest ? `${percent(rest)}: something else.` : ""].filter(Boolean);
}
