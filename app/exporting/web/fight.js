// A game and its fights. A call answers at once from WebAssembly, and with a promise from a server.

/** @typedef {(name: string, request: object) => any} Call */

export class QuintainError extends Error {
  /** @param {{message: string, fields: string[], dice_needed?: object}} problem */
  constructor({ message, fields, dice_needed }) {
    super(message);
    this.name = "QuintainError";
    this.fields = fields;
    this.dice_needed = dice_needed ?? null;
  }
}

/**
 * @param {any} answer
 * @param {(reply: any) => any} use
 */
function after(answer, use) {
  return answer instanceof Promise ? answer.then(use) : use(answer);
}

export class Game {
  /**
   * @param {Call} call
   * @param {{name: string}} about
   */
  constructor(call, about) {
    this.call = call;
    this.about = about;
  }

  /** @param {object} [options] */
  start(options = {}) {
    return after(this.call("start", { game: this.about.name, ...asOptions(options) }), (standing) => {
      if (standing.position) return new Fight(this.call, standing);
      const { unit, count, sides, reason } = standing.dice_needed;
      const message = `the fight cannot start until ${unit} has rolled ${count}d${sides} for ${reason}`;
      throw new QuintainError({ message, fields: ["dice"], dice_needed: standing.dice_needed });
    });
  }

  /** @param {object} position */
  open(position) {
    const named = { game: this.about.name, ...(position instanceof Fight ? position.position : asOptions(position)) };
    if (!named.units && !named.scenario) {
      throw new QuintainError({ message: "a position needs its units, or a scenario's name", fields: ["position"] });
    }
    return after(this.call("legal", { position: named }), (standing) => new Fight(this.call, standing));
  }
}

class Fight {
  #call;
  #standing;
  /** @type {Promise<unknown> | null} The latest call to a server, which the next must wait for. */
  #latest = null;

  /**
   * @param {Call} call
   * @param {any} standing
   */
  constructor(call, standing) {
    this.#call = call;
    this.#standing = frozen(standing);
  }

  get actor() {
    return this.#standing.actor;
  }

  get side() {
    return this.#standing.side;
  }

  get round() {
    return this.#standing.round;
  }

  get result() {
    return this.#standing.result;
  }

  get legal() {
    return this.#standing.legal;
  }

  get events() {
    return this.#standing.events;
  }

  get position() {
    return this.#standing.position;
  }

  /**
   * @param {string | object} action
   * @param {object} [options]
   */
  apply(action, options = {}) {
    return this.#advance("apply", () => ({ ...asOptions(options), action }));
  }

  /** @param {object} changes */
  set(changes) {
    return this.#advance("set", () => ({ changes }));
  }

  /** @param {object} options */
  playOn(options) {
    return this.#advance("play-on", () => asOptions(options));
  }

  /** @param {{level?: string}} [options] */
  playTurn(options = {}) {
    const { level = "normal", ...rest } = asOptions(options);
    return this.#advance("play-on", () => {
      const ids = this.position.units.map((/** @type {{id: string}} */ unit) => unit.id);
      const people = ids.filter((/** @type {string} */ id) => id !== this.actor);
      return { ...rest, bots: { [this.side ?? "red"]: level }, people };
    });
  }

  /** @param {object} [options] */
  decide(options = {}) {
    return this.#ask("decide", () => asOptions(options), (reply) => reply);
  }

  /** @param {string | object} action */
  odds(action) {
    return this.#ask("odds", () => ({ action }), (reply) => reply.outcomes);
  }

  copy() {
    return new Fight(this.#call, this.#standing);
  }

  toJSON() {
    return this.position;
  }

  /**
   * @param {string} name
   * @param {() => object} request
   */
  #advance(name, request) {
    return this.#ask(name, request, (standing) => (this.#standing = frozen(standing)));
  }

  /**
   * @param {string} name
   * @param {() => object} request
   * @param {(reply: any) => any} use
   */
  #ask(name, request, use) {
    const send = () => after(this.#call(name, { ...request(), position: this.position }), use);
    const answer = this.#latest ? this.#latest.then(send, send) : send();
    if (answer instanceof Promise) this.#latest = answer;
    return answer;
  }
}

/**
 * @template {object} Options
 * @param {Options} given
 */
function asOptions(given) {
  if (typeof given === "object" && given !== null && !Array.isArray(given)) return given;
  throw new QuintainError({ message: `expected an object, not ${String(given).slice(0, 60)}`, fields: [] });
}

/** So that a caller cannot damage a fight by writing to what it has read. @param {any} value */
function frozen(value) {
  if (!Object.isFrozen(value)) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}
