// Runs the game's own drawing, which is written in Python, on the memory of a fight.

const VIEWERS = ["red", "blue"];
const BRIDGE = `
from browser import window
from javascript import JSON

def bridged(name, setup, state, viewer, is_over):
    return JSON.stringify(draw(name, setup, state, None if viewer < 0 else viewer, is_over))

window.drawInPython = bridged
`;

/** @param {string} encoded */
function shortsOf(encoded) {
  const text = atob(encoded),
    bytes = new Uint8Array(text.length);
  for (let place = 0; place < text.length; place++) bytes[place] = text.charCodeAt(place);
  return new Int16Array(bytes.buffer);
}

/** @param {string} source @param {(name: string, request: object) => any} call */
export function drawerOf(source, call) {
  /** @type {any} */
  const page = window;
  /** @type {Map<string, Int16Array>} */
  const setups = new Map();
  page.__BRYTHON__.runPythonSource(source + BRIDGE, { id: "drawing", indexedDB: false });

  /** @param {import("../kinds.js").Standing} standing @param {string} view @returns {import("../kinds.js").FullScene} */
  return ({ position, result }, view) => {
    const { name } = position.scenario;
    if (!setups.has(name)) setups.set(name, shortsOf(call("_setup", { position })));
    const state = shortsOf(call("_state", { position }));
    return JSON.parse(page.drawInPython(name, setups.get(name), state, VIEWERS.indexOf(view), Boolean(result)));
  };
}
