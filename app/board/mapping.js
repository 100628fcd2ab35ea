// The editor's map: painting tiles, and placing and moving units, by pointer or by keyboard.
import { byId, element, shape } from "./dom.js";
import { inWords } from "./words.js";

/** @typedef {{symbol?: string, keys?: object, label: string}} Tool With neither, it picks units and moves them. */

const MOVER = { label: "Move units" };
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };

export class MapEditor {
  /** @type {Tool} */
  #tool = MOVER;
  #cursor = [0, 0];
  /** @type {number[][] | null} The spaces that the pointer has crossed since it went down. */
  #stroke = null;
  #marker = shape("rect", { class: "cursor", width: 1, height: 1 });
  #svg = byId("map");

  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
    Object.assign(this.#svg, {
      onpointerdown: (/** @type {PointerEvent} */ event) => {
        this.#svg.setPointerCapture(event.pointerId);
        this.#stroke = [];
        this.#cross(this.#spaceAt(event));
      },
      onpointermove: (/** @type {PointerEvent} */ event) => this.#stroke && this.#cross(this.#spaceAt(event)),
      onpointerup: () => this.#finish(this.#stroke ?? []),
      onpointercancel: () => this.#finish([]),
      ondragover: (/** @type {DragEvent} */ event) => event.preventDefault(),
      ondrop: (/** @type {DragEvent} */ event) => (
        event.preventDefault(),
        this.#tool.keys && this.#finish([this.#spaceAt(event)])
      ),
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.#press(event),
    });
    byId("columns").onchange = byId("rows").onchange = () =>
      this.#resize(byId("columns").valueAsNumber, byId("rows").valueAsNumber);
  }

  reset() {
    const { tiles, span } = this.editor.catalogue;
    /** @type {Tool[]} */
    const tools = [
      MOVER,
      ...Object.entries(tiles).map(([symbol, { name }]) => ({ symbol, label: inWords(name.replace(/^an? /, "")) })),
    ];
    byId("mapping").hidden = !span;
    byId("columns").max = byId("rows").max = span;
    byId("tools").replaceChildren(
      ...tools.map((tool) => {
        const swatch = element("i");
        swatch.style.background = (tool.symbol && tiles[tool.symbol].colour) || "var(--floor)";
        return element("button", { onclick: () => this.use(tool) }, ...(tool.symbol ? [swatch] : []), tool.label);
      }),
    );
    this.use(MOVER);
  }

  /** @param {Tool} tool */
  use(tool) {
    this.#tool = tool;
    for (const button of byId("tools").children) button.ariaPressed = String(button.textContent === tool.label);
    const moving = "Drag a unit, or click it and then a space.";
    byId("cursor").textContent = tool.keys
      ? `Click a space for: ${tool.label}.`
      : tool.symbol
        ? "Click or drag to paint."
        : moving;
  }

  draw() {
    const {
      seen: { map, plan, tokens },
      catalogue,
      selected,
      image,
    } = this.editor;
    if (!map.length) return;
    this.#svg.replaceChildren();
    const shown = tokens.map(({ at, span }, unit) => ({
      unit,
      at,
      span,
      health: 1,
      down: false,
      status: "",
      tags: [],
    }));
    const actor = tokens.findIndex(({ entry }) => entry === selected);
    drawBoard(
      this.#svg,
      map,
      catalogue.tiles,
      tokens,
      plan,
      image,
    )({ actor, tokens: shown, marks: [], open_doors: [] });
    this.#svg.append(this.#marker);
    this.#point(this.#cursor);
    byId("columns").value = map[0].length;
    byId("rows").value = map.length;
  }

  /** @param {MouseEvent} event */
  #spaceAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.#svg.getScreenCTM().inverse());
    return this.#point([Math.floor(x), Math.floor(y)]);
  }

  /** Moves the cursor to the nearest space on the map, and returns that. @param {number[]} space */
  #point([x, y]) {
    const { map } = this.editor.seen,
      within = (/** @type {number} */ at, /** @type {number} */ size) => Math.max(0, Math.min(at, size - 1));
    this.#cursor = [within(x, map[0].length), within(y, map.length)];
    this.#marker.setAttribute("transform", `translate(${this.#cursor})`);
    return this.#cursor;
  }

  /** A quick pointer skips spaces, so those between are filled in. @param {number[]} space */
  #cross([x, y]) {
    const stroke = this.#stroke ?? [],
      [fromX, fromY] = stroke.at(-1) ?? [x, y];
    const steps = Math.max(Math.abs(x - fromX), Math.abs(y - fromY), stroke.length ? 0 : 1);
    for (let step = 1; step <= steps; step++) {
      const space = [
        Math.round(fromX + ((x - fromX) * step) / steps),
        Math.round(fromY + ((y - fromY) * step) / steps),
      ];
      stroke.push(space);
      if (this.#tool.symbol)
        this.#marker.before(shape("rect", { class: "wet", x: space[0], y: space[1], width: 1, height: 1 }));
    }
  }

  /** @param {number[][]} stroke */
  #finish(stroke) {
    const { editor } = this,
      { symbol, keys } = this.#tool,
      last = stroke.at(-1);
    this.#stroke = null;
    if (!last) return;
    if (symbol) return this.#repaint((rows) => stroke.forEach(([x, y]) => (rows[y][x] = symbol)));
    if (keys) return (editor.enlist(keys, last), this.use(MOVER));
    const [x, y] = stroke[0];
    const grabbed = editor.seen.tokens.find(
      ({ at, span }) => at && x >= at[0] && x < at[0] + span && y >= at[1] && y < at[1] + span,
    );
    const entry = grabbed?.entry ?? editor.selected;
    if (grabbed) editor.select(entry);
    if (entry !== null && (!grabbed || stroke.length > 1)) editor.change(() => [[["units", entry, "at"], last]]);
  }

  /** @param {(rows: string[][]) => void} paint */
  #repaint(paint) {
    this.editor.change(() => {
      const rows = this.editor.seen.map.map((row) => [...row]);
      paint(rows);
      return [[["map"], `${rows.map((row) => row.join("")).join("\n")}\n`]];
    });
  }

  /** @param {number} width @param {number} height */
  #resize(width, height) {
    if (!byId("columns").reportValidity() || !byId("rows").reportValidity() || !(width * height)) return;
    this.#repaint((rows) => {
      const resized = Array.from({ length: height }, (_, y) =>
        Array.from({ length: width }, (_, x) => rows[y]?.[x] ?? "."),
      );
      rows.splice(0, rows.length, ...resized);
    });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const step = ARROWS[event.key],
      { seen, catalogue } = this.editor;
    if (step) {
      const [x, y] = this.#point(this.#cursor.map((at, axis) => at + step[axis]));
      const there =
        seen.tokens.find(({ at }) => String(at) === `${x},${y}`)?.name ?? catalogue.tiles[seen.map[y][x]]?.name;
      byId("cursor").textContent = `Column ${x}, row ${y}: ${there}.`;
    } else if (["Enter", " "].includes(event.key)) this.#finish([this.#cursor]);
    else return;
    event.preventDefault();
  }
}
