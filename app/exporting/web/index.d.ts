import type * as Types from "./types.js";

export type * from "./types.js";

/** A value from WebAssembly, and a promise of it from a server. Code that awaits it works with both. */
export type Answer<Value, Remote extends boolean> = Remote extends true ? Promise<Value> : Value;
/** Its name, or any parts of a decision that single one out. */
export type Action = string | Types.Wanted;
export type Level = Types.Decide["level"];
type Options<Call, Filled extends string = never> = Omit<Call, "position" | "view" | Filled>;

/** Loads the rules and the bots: by default from game.wasm, beside this file. */
export function load(source?: string | URL | BufferSource): Promise<Game<false>>;

/** The same calls, answered by `quintain serve` at that address. */
export function connect(address: string | URL, options?: { token?: string }): Promise<Game<true>>;

/** A mistake of the caller's. The fight is unchanged. */
export class QuintainError extends Error {
  /** The paths of what is at fault, such as `position.units[1].dice`. */
  readonly fields: string[];
  /** The roll that `start` lacked faces for. */
  readonly dice_needed: Types.Roll | null;
}

export interface Game<Remote extends boolean = false> {
  /** Its scenarios, levels and actions. `units` has the keys of each that was exported. A server needs none. */
  readonly about: Types.GameEntry & { units?: Record<string, unknown>[] };
  /** Starts a fight in a scenario, which is a name or your own units and map. */
  start(options?: Options<Types.Start, "game" | "rules" | "house_rules">): Answer<Fight<Remote>, Remote>;
  /** Goes on with a saved fight, or with a position that you wrote. */
  open(position: Types.Position | Types.WrittenPosition | Fight<boolean>): Answer<Fight<Remote>, Remote>;
  /** Any of the server's calls, as it is. */
  call(name: string, request: object): Answer<any, Remote>;
}

export interface Fight<Remote extends boolean = false> {
  /** The id of the unit that decides next. Null once the fight is over. */
  readonly actor: Types.Standing["actor"];
  readonly side: Types.Standing["side"];
  readonly round: number;
  readonly result: Types.Standing["result"];
  readonly legal: readonly Types.Decision[];
  /** What happened in the latest call that played. One with `hidden_from` must be kept from that side. */
  readonly events: readonly Types.Happening[];
  /** The whole fight, secrets included. To change it, use `set`. */
  readonly position: Types.Position;
  /** Plays one action. If your `dice` or `stock` run short, nothing is played, and the answer has `dice_needed`. */
  apply(action: Action, options?: Options<Types.Apply, "action">): Answer<Types.Standing, Remote>;
  /** Sets some fields by name, with units by their ids. What follows from them is filled in. */
  set(changes: Types.Changes): Answer<Types.Standing, Remote>;
  /** What a bot would do. Nothing is played. */
  decide(options?: Options<Types.Decide>): Answer<Types.Decided, Remote>;
  /** A bot plays the actor until another unit must decide. */
  playTurn(options?: Options<Types.PlayOn, "bots" | "people"> & { level?: Level }): Answer<Types.Standing, Remote>;
  /** Bots play their sides until a person must decide. If the answer is `unfinished`, call it again. */
  playOn(options: Options<Types.PlayOn>): Answer<Types.Standing, Remote>;
  /** What an action can lead to, the likeliest first. Nothing is played. */
  odds(action: Action): Answer<Types.Possibility[], Remote>;
  /** An independent fight that will roll the same dice. */
  copy(): Fight<Remote>;
  /** `JSON.stringify(fight)` saves it, for `open` or for Python's `Fight.from_dict`. */
  toJSON(): Types.Position;
}
