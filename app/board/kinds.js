// The shapes of what the server sends. This file has no code.

/** @typedef {"red" | "blue"} Side */
/** @typedef {{name: string, unit: string, verb: string, target: string | null, thing: string | null,
 *   direction: string | null, destination: number[] | null, dice: number, passes: boolean}} Decision */
/** @typedef {{kind: string, unit: string | null, target: string | null, text: string, faces: number[],
 *   sides: number, amount: number, bonuses: Bonus[]}} Happening */
/** @typedef {{name: string, amount: number, against: boolean}} Bonus */
/** @typedef {Scene & {headline: string, captions: string[], rows: string[]}} FullScene */
/** @typedef {{decision: Decision | null, events: Happening[], scene: FullScene}} Step */
/** @typedef {{position: any, actor: string | null, side: Side | null, result: string | null, legal: Decision[],
 *   events: Happening[], steps: Step[], record: string[], unfinished: boolean, scene: FullScene,
 *   stage: {map: string[], tiles: Record<string, Tile & {symbol: string}>, plan?: Plan & {image: string}}}} Standing */
/** @typedef {Unit & {id: string, sheet: Record<string, unknown>, meanings: Record<string, string>}} Portrait */
/** @typedef {{name: string, title: string, credit: string, rules: string[], default_scenario: string,
 *   scenarios: Record<string, string>, levels: string[], actions: Record<string, string>,
 *   counts: Record<string, string>, passing: string[], deadline_seconds: number | null}} Game */
/** @typedef {{at: number[], path: {name: string, at: number[]}[], risk: "rolls" | "reaction" | "harm" | null}} Walk */
/** @typedef {{units: Portrait[], attacks: string[], harm: string}} Setting `harm` is what harm is counted in. */
/** @typedef {Record<Side, string | null>} Players The level that plays each side, or null for a person. */
/** @typedef {{players: Players, timed?: boolean, image?: string}} Seating */
/** @typedef {Seating & {format: number, game: string, game_version: number, start: any, actions: string[],
 *   opening: Happening[], title: string}} FightRecord A replay, with all that is needed to play on. */

/** @typedef {(string | number)[]} Path */
/** @typedef {[Path, unknown]} Change A value of null removes the key. */
/** @typedef {{field: string, message: string, place?: string}} Problem */
/** @typedef {Unit & {entry: number, at: number[] | null, span: number}} DraftToken */
/** @typedef {{text: string, data: any, problems: Problem[], notes: string[], map: string[], plan: Plan | null,
 *   tokens: DraftToken[]}} Inspected */
/** @typedef {{schema: any, tiles: Record<string, Tile>, span: number,
 *   units: {label: string, keys: object}[]}} Catalogue */

export {};
