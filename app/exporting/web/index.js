// The two ways to reach a game: the WebAssembly beside this file, or a server. index.d.ts describes the calls.
import { Game, QuintainError } from "./fight.js";

export { QuintainError };

const GAME = "{{ name }}";

/** @param {string | URL | BufferSource} [source] */
export async function load(source = new URL("./game.wasm", import.meta.url)) {
  const host = { milliseconds: () => performance.timeOrigin + performance.now() };
  const { instance } = await WebAssembly.instantiate(await bytesOf(source), { host });
  const wasm = /** @type {Record<string, any>} */ (instance.exports);
  const engine = wasm.quintain_open();

  /** @type {import("./fight.js").Call} */
  function call(name, request) {
    const sent = new TextEncoder().encode(`${asJson({ ...request, call: name })}\0`);
    const room = wasm.quintain_reserve(sent.length) >>> 0;
    if (!room) throw new QuintainError({ message: "there is not enough memory", fields: [] });
    new Uint8Array(wasm.memory.buffer).set(sent, room);
    const start = wasm.quintain_call(engine, room) >>> 0;
    const memory = new Uint8Array(wasm.memory.buffer); // the call may have moved it
    const reply = JSON.parse(new TextDecoder().decode(memory.subarray(start, memory.indexOf(0, start))));
    if (reply.error) throw new QuintainError(reply.error);
    return reply.result;
  }

  return new Game(call, call("games", {}).games[0]);
}

/**
 * @param {string | URL} address
 * @param {{token?: string}} [options]
 */
export async function connect(address, { token } = {}) {
  const root = `${String(address).replace(/(\/v1)?\/*$/, "")}/v1`;
  const headers = { "Content-Type": "application/json", ...(token ? { Authorization: `Bearer ${token}` } : {}) };

  /** @type {import("./fight.js").Call} */
  async function call(name, request) {
    const sent = name === "games" ? {} : { method: "POST", body: asJson(request) };
    const response = await fetch(`${root}/${name}`, { headers, ...sent }).catch(() => {
      const advice = "Is it running? For a web page, start it with --allow-origin and the page's origin";
      throw new QuintainError({ message: `${root} does not answer. ${advice}`, fields: [] });
    });
    const reply = await response.json().catch(() => ({}));
    if (response.ok) return reply;
    throw new QuintainError(reply.error ?? { message: `${response.url} answered ${response.status}`, fields: [] });
  }

  const { games = [] } = await call("games", {});
  const about = games.find((/** @type {{name: string}} */ each) => each.name === GAME);
  if (!about) throw new QuintainError({ message: `${root} does not serve ${GAME}`, fields: [] });
  return new Game(call, about);
}

/** @param {string | URL | BufferSource} source */
async function bytesOf(source) {
  if (typeof source !== "string" && !(source instanceof URL)) return source;
  if (String(source).startsWith("file:")) {
    const files = "node:fs/promises"; // in a variable, so that a bundler leaves it alone
    return (await import(/* @vite-ignore */ /* webpackIgnore: true */ files)).readFile(new URL(source));
  }
  const response = await fetch(source);
  const bytes = await response.arrayBuffer();
  if (response.ok && new TextDecoder().decode(bytes.slice(0, 4)) === "\0asm") return bytes;
  const advice = "Keep the package's folder inside your project, or serve its game.wasm and give load that address";
  throw new QuintainError({ message: `the game is not at ${source}. ${advice}`, fields: [] });
}

/** JSON would turn NaN into null, which means that a key was left out. @param {object} request */
function asJson(request) {
  const isOdd = (/** @type {unknown} */ value) =>
    typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value));
  return JSON.stringify(request, (_, value) => (isOdd(value) ? String(value) : value));
}
