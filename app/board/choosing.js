// Offers the legal actions. A click on a unit or a verb opens a list of them, by name and with their odds.
import { byId, element, once, shape } from "./dom.js";
import { lightWalks } from "./walking.js";
import { describe, inWords } from "./words.js";

/** @typedef {import("./kinds.js").Decision} Decision */
/** @typedef {import("./kinds.js").Walk} Walk */
/** @typedef {ReturnType<typeof offerChoices>} Choices */

/** @type {Record<string, string>} */
const STEP_KEYS = {
  ArrowUp: "n",
  ArrowRight: "e",
  ArrowDown: "s",
  ArrowLeft: "w",
  PageUp: "ne",
  PageDown: "se",
  End: "sw",
  Home: "nw",
  Numpad8: "n",
  Numpad9: "ne",
  Numpad6: "e",
  Numpad3: "se",
  Numpad2: "s",
  Numpad1: "sw",
  Numpad4: "w",
  Numpad7: "nw",
};
const MOST_PREVIEWED = 30;

/** @param {Decision[]} decisions @param {(decision: Decision) => string} keyOf */
function grouped(decisions, keyOf) {
  /** @type {Map<string, Decision[]>} */
  const groups = new Map();
  for (const decision of decisions) groups.set(keyOf(decision), [...(groups.get(keyOf(decision)) ?? []), decision]);
  return [...groups];
}

/**
 * @param {import("./table.js").Table} table @param {import("./kinds.js").Standing} standing
 * @param {import("./kinds.js").Game} game
 * @param {{walks: Walk[], walksBy: (verb: string) => Promise<Walk[]>, previews: import("./previews.js").Previews}} ways
 * @param {(actions: string[]) => void} choose
 */
export function offerChoices(table, { legal, actor }, game, { walks, walksBy, previews }, choose) {
  const chooser = byId("chooser"),
    bar = byId("actions");
  const isReacting = !legal.some(({ verb }) => verb === game.passing[0]);
  const label = (/** @type {Decision} */ decision) => describe(decision, game, table.nameOf);
  /** @type {HTMLElement | SVGElement | null} */
  let opener = null;

  /** With `explained`, it shows its odds at once. Otherwise it does when pointed at. */
  function button(/** @type {Decision} */ decision, /** @type {boolean} */ explained) {
    const className = decision.passes && !isReacting ? "main" : "";
    const made = element("button", { className, onclick: once(() => choose([decision.name])) }, label(decision));
    const odds = () => previews.of(decision);
    made.dataset.action = decision.name;
    if (explained)
      odds().then(async (lines) => {
        // The odds move the buttons, which would lose a click that has begun.
        while (byId("decision").matches(":active")) await new Promise(requestAnimationFrame);
        made.append(...lines.map((line) => element("small", {}, line)));
      });
    made.onpointerenter = made.onfocus = async () => {
      const meaning = (byId("preview").textContent = `${inWords(decision.verb)}: ${game.actions[decision.verb]}`);
      const lines = explained || decision.passes ? [] : await odds();
      if (byId("preview").textContent === meaning) byId("preview").textContent = [meaning, ...lines].join(" ");
    };
    return made;
  }

  /** @param {string} title @param {Decision[]} decisions @param {HTMLElement | SVGElement} from */
  function open(title, decisions, from) {
    const explained = decisions.length <= MOST_PREVIEWED;
    const kinds = grouped(decisions, ({ verb }) => verb).flatMap(([verb, alike]) => [
      element("p", {}, element("strong", {}, `${inWords(verb)}. `), game.actions[verb]),
      element("div", { className: "ways" }, ...alike.map((decision) => button(decision, explained))),
    ]);
    chooser.replaceChildren(...kinds, element("button", { onclick: close }, "Back"));
    Object.assign(chooser, { hidden: false, ariaLabel: title });
    bar.hidden = true;
    opener = from;
    chooser.querySelector("button").focus({ preventScroll: true });
  }

  function close() {
    [chooser.hidden, bar.hidden] = [true, false];
    opener?.focus();
    opener = null;
  }

  for (const [target, decisions] of grouped(
    legal.filter((each) => each.target),
    (each) => String(each.target),
  )) {
    const { at, span = 1 } = table.tokenOf(target) ?? {},
      name = table.nameOf(target);
    if (!at) continue;
    const kind = table.unitOf(target)?.side === table.unitOf(actor)?.side ? "ally" : "foe";
    const place = { x: at[0] + 0.06, y: at[1] + 0.06, width: span - 0.12, height: span - 0.12, rx: 0.12 };
    const ring = shape("rect", { ...place, class: `spot ${kind}`, tabindex: 0, role: "button", "aria-label": name });
    ring.onclick = () => open(name, decisions, ring);
    ring.onkeydown = (event) =>
      ["Enter", " "].includes(event.key) && (event.preventDefault(), open(name, decisions, ring));
    table.spots.append(ring);
  }
  const go = (/** @type {Walk} */ walk) => choose(walk.path.map(({ name }) => name));
  const light = () =>
    lightWalks(
      table.spots,
      walks.filter(({ at }) => table.isFree(at)),
      table.tokenOf(actor)?.span ?? 1,
      go,
      previews,
    );
  let lit = light();

  /** If that verb steps, as sneaking does, the lit spaces become those that it reaches. @param {string} verb */
  async function stepBy(verb) {
    const found = await walksBy(verb);
    if (!found.length || !lit.isConnected) return;
    lit.remove();
    walks = found;
    lit = light();
  }

  const verbs = grouped(legal, ({ verb }) => verb).sort(([, [one]], [, [other]]) => +other.passes - +one.passes);
  bar.replaceChildren(
    ...verbs.map(([verb, decisions]) => {
      if (decisions.length === 1) return button(decisions[0], isReacting || !table.hasMap);
      const onclick = once(() => {
        open(inWords(verb), decisions, made);
        if (decisions[0].direction) stepBy(verb);
      });
      const made = element("button", { onclick }, `${inWords(verb)}…`);
      made.dataset.verb = verb;
      made.onpointerenter = made.onfocus = () =>
        (byId("preview").textContent = `${inWords(verb)}: ${game.actions[verb]}`);
      return made;
    }),
  );
  byId("decision").className = isReacting ? "reaction" : "";

  return {
    isReacting,

    /** @param {KeyboardEvent} event */
    press(event) {
      const ways = legal.filter(({ direction }) => direction && direction === STEP_KEYS[event.code]);
      const step = walks.find(({ path }) => path.length === 1 && ways.some(({ name }) => name === path[0].name));
      const passing = legal.find(({ passes }) => passes);
      if (event.key === "Escape") close();
      else if (!chooser.hidden) return;
      else if (step) go(step);
      else if (ways.length) open("Ways to go there", ways, bar.firstChild);
      else if (event.key.toLowerCase() === "e" && passing && !event.repeat) choose([passing.name]);
      else return;
      event.preventDefault();
    },

    /** Returns its name. @param {Decision} decision */
    pointOut(decision) {
      const square = decision.destination && table.spots.querySelector(`[data-at="${decision.destination}"] rect`);
      const entry = [...bar.children].find(
        ({ dataset }) => dataset.action === decision.name || dataset.verb === decision.verb,
      );
      (square && !decision.dice ? square : entry).classList.add("hinted");
      return label(decision);
    },

    withdraw() {
      previews.drop();
      for (const each of [table.spots, bar, chooser, byId("advice"), byId("preview")]) each.replaceChildren();
      [chooser.hidden, bar.hidden] = [true, false];
    },
  };
}
