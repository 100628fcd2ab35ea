// A fight's flow. It is played through the calls that any other frontend has.
import { offerChoices } from "./choosing.js";
import { byId, download, element, once } from "./dom.js";
import { keep } from "./keeping.js";
import { previewsAt } from "./previews.js";
import { bench, call, queueFor } from "./server.js";
import { layTable } from "./table.js";
import { inWords } from "./words.js";

/** @typedef {import("./kinds.js").Side} Side */

const STEP_MILLISECONDS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 450;
/** @type {Side[]} */
const SIDES = ["red", "blue"];

export const atTable = queueFor("table");
const isInView = () => !document.hidden && !document.querySelector("dialog[open]") && byId("table").checkVisibility();

export class Fight {
  /** @type {import("./choosing.js").Choices | null} */
  choices = null;
  /** @type {number | null} */
  seed = null;
  isPaused = false;
  #timer = 0;
  #isLeft = false;
  /** @type {Map<string | null, string>} */
  #gaits = new Map();

  /**
   * Plays the record through, and then goes on. If the server refuses it, the page is left as it was.
   * @param {string} id @param {import("./kinds.js").FightRecord} record @param {import("./kinds.js").Game[]} games
   * @param {Fight | null} former @param {number | null} seed For the bots.
   */
  static async open(id, record, games, former, seed) {
    const history = await historyOf(record),
      { position } = history.standing;
    former?.leave();
    const game = /** @type {any} */ (games.find(({ name }) => name === position.game));
    return Object.assign(new Fight(id, record, game, history), { seed });
  }

  /**
   * @param {string} id @param {import("./kinds.js").FightRecord} record @param {import("./kinds.js").Game} game
   * @param {any} history
   */
  constructor(id, record, game, history) {
    this.id = id;
    this.record = record;
    this.game = game;
    this.title = record.title = `${game.title}: ${history.standing.position.scenario.name}`;
    /** @type {import("./kinds.js").Standing} */
    this.standing = history.standing;
    /** @type {import("./kinds.js").Setting} */
    this.setting = history;
    this.canUndo = decisionsIn(history, record).length > 0;
    this.table = layTable(this.standing.stage, history.units, history.image ?? record.image);
    this.table.showScene(this.standing.scene);
    this.table.tell(record.opening);
    for (const { events, decision } of history.steps) this.table.tell(events, decision.direction && decision.unit);
    keep("fights", id, record);
  }

  leave() {
    this.#isLeft = true;
    this.#withdraw();
  }

  /** Those actions, for as long as they stay legal, and then the bots. @param {string[]} actions */
  async play(actions = []) {
    const { actor } = this.standing,
      { players } = this.record;
    this.#withdraw();
    try {
      for (const action of actions) {
        if (this.standing.actor !== actor || !this.standing.legal.some(({ name }) => name === action)) break;
        await this.#advance({ action, bots: {} });
        this.canUndo = true;
      }
      const bots = Object.fromEntries(Object.entries(players).filter(([, level]) => level));
      while (!this.#isLeft && this.standing.side && players[this.standing.side] && peopleIn(this.record).length) {
        byId("prompt").textContent = "Your opponent is playing.";
        await this.#advance({ bots });
      }
    } finally {
      await this.#await();
    }
  }

  /** @param {object} request */
  async #advance(request) {
    const seed = this.seed === null ? null : (this.seed + this.record.actions.length) % Number.MAX_SAFE_INTEGER;
    const asked = { ...request, position: this.standing.position, view: viewOf(this.record), record: true, seed };
    this.standing = await call("v1/play-on", asked);
    this.record.actions.push(...this.standing.record);
    keep("fights", this.id, this.record);
    for (const step of this.standing.steps) {
      const weight = step.events.some(({ faces }) => faces.length) ? 2 : step.decision?.destination ? 0.3 : 1;
      this.table.showStep(step);
      const pause = step.events.length && isInView() ? weight * STEP_MILLISECONDS : 0;
      const isOwnLast = "action" in request && !step.decision?.destination && this.standing.legal.length;
      if (pause && !isOwnLast) await new Promise((wake) => setTimeout(wake, pause));
    }
  }

  #withdraw() {
    clearInterval(this.#timer);
    this.choices?.withdraw();
    this.choices = null;
    byId("actions").replaceChildren();
    byId("decision").className = byId("prompt").textContent = "";
  }

  async #await() {
    const { result, side, scene } = this.standing,
      people = peopleIn(this.record);
    const isTheirs = Boolean(side && people.includes(side));
    const walks = isTheirs ? await this.#walks() : [];
    if (this.#isLeft) return;
    this.table.showScene(scene);
    byId("undo").disabled = !this.canUndo;
    byId("hint").disabled = !isTheirs;
    if (result) this.#showEnd(result, people);
    else if (isTheirs) this.#offer(walks);
    else if (people.length) this.#offerButton("Go on", () => atTable(() => this.play()));
    else this.#watch();
    if (document.activeElement === document.body) byId("actions").firstChild?.focus({ preventScroll: true });
  }

  /** By the action that the actor last chose to step with, if that is still legal. */
  async #walks() {
    const { legal, position, actor } = this.standing,
      steps = legal.filter(({ direction }) => direction);
    const gait = steps.find(({ verb }) => verb === this.#gaits.get(actor))?.verb;
    return steps.length ? bench("walks", { position, gait }).catch(() => []) : [];
  }

  /** @param {string} label @param {() => void} act */
  #offerButton(label, act) {
    byId("actions").replaceChildren(element("button", { className: "main", onclick: once(act) }, label));
  }

  /** @param {string} result @param {Side[]} people */
  #showEnd(result, people) {
    const won = people.length === 1 ? (result === people[0] ? "Victory!" : "Defeat.") : `${inWords(result)} wins.`;
    byId("prompt").textContent = result === "draw" ? "A draw." : won;
    byId("decision").className = "over";
    this.#offerButton("Fight again", () => byId("new").click());
  }

  /** Two bots play a turn at a time, while anybody is looking. */
  #watch() {
    const showButton = () =>
      this.#offerButton(this.isPaused ? "Go on" : "Pause", () => {
        this.isPaused = !this.isPaused;
        showButton();
        byId("actions").firstChild.focus();
      });
    byId("prompt").textContent = "The bots are playing.";
    showButton();
    this.#timer = setInterval(() => {
      if (this.isPaused || !isInView() || byId("table").ariaBusy === "true") return;
      const {
        position: { units },
        actor,
      } = this.standing;
      const people = units
        .map((/** @type {{id: string}} */ unit) => unit.id)
        .filter((/** @type {string} */ id) => id !== actor);
      atTable(async () => {
        this.isPaused = true; // so that it stops if the server fails
        await this.#advance({ bots: this.record.players, people });
        this.isPaused = byId("actions").textContent !== "Pause";
        if (this.standing.result) await this.play();
      });
    }, STEP_MILLISECONDS / 3);
  }

  /** @param {import("./kinds.js").Walk[]} walks */
  #offer(walks) {
    const { legal, actor, events } = this.standing,
      name = this.table.nameOf(String(actor));
    /** @param {string[]} actions */
    const choose = (actions) => {
      if (byId("table").ariaBusy !== "true") atTable(() => this.play(actions));
    };
    /** @param {string} gait */
    const walksBy = async (gait) => {
      const found = await bench("walks", { position: this.standing.position, gait }).catch(() => []);
      if (found.length) this.#gaits.set(actor, gait);
      return found;
    };
    const previews = previewsAt(this.standing, this.setting, this.game);
    this.choices = offerChoices(this.table, this.standing, this.game, { walks, walksBy, previews }, choose);
    const cause = events.filter(({ kind }) => kind !== "roll").at(-1)?.text ?? "";
    const prompt = this.choices.isReacting ? `${cause} What does ${name} do?`.trim() : `${name}, your turn.`;
    byId("prompt").textContent = prompt;
    let left = this.record.timed ? (this.game.deadline_seconds ?? 0) : 0;
    if (!left) return;
    this.#timer = setInterval(() => {
      if (!isInView()) return;
      byId("prompt").textContent = `${prompt} ${--left} seconds left.`;
      if (left <= 0) choose([(legal.find(({ passes }) => passes) ?? legal[0]).name]);
    }, 1000);
  }

  async hint() {
    if (!this.choices) return;
    const advice = await call("v1/decide", { position: this.standing.position, level: "expert" });
    const chance = `Your chance of winning is about ${Math.round(100 * advice.chance_of_winning)}%.`;
    byId("advice").textContent = `Try: ${this.choices.pointOut(advice.decision)}. ${chance}`;
  }

  /** The record without a person's latest decision, and all that followed it. */
  async undone() {
    const decided = decisionsIn(await historyOf(this.record), this.record);
    return { ...this.record, actions: this.record.actions.slice(0, decided.at(-1)) };
  }

  save() {
    download(`${this.record.game}-fight.json`, JSON.stringify(this.record));
  }
}

/** @param {import("./kinds.js").FightRecord} record */
const peopleIn = ({ players }) => SIDES.filter((side) => !players[side]);

/**
 * Two people at one screen, and anybody who watches, see everything.
 * @param {import("./kinds.js").FightRecord} record
 */
const viewOf = (record) => (peopleIn(record).length === 1 ? peopleIn(record)[0] : "referee");

/** @param {import("./kinds.js").FightRecord} record */
const historyOf = (record) => bench("history", { record, view: viewOf(record) });

/**
 * How many actions came before each of a person's decisions. A whole walk is one, but a step that spends dice is its own.
 * @param {import("./kinds.js").Setting & {steps: {decision: import("./kinds.js").Decision}[]}} history
 * @param {import("./kinds.js").FightRecord} record
 */
function decisionsIn({ steps, units }, record) {
  const theirs = units.filter(({ side }) => peopleIn(record).some((each) => each === side)).map(({ id }) => id);
  const walks = steps.map(({ decision: { unit, verb, direction, dice } }) => direction && !dice && `${unit} ${verb}`);
  const begins = (/** @type {number} */ place) => !walks[place] || walks[place] !== walks[place - 1];
  return [...steps.keys()].filter((place) => theirs.includes(steps[place].decision.unit) && begins(place));
}
