// A form made from a JSON Schema. It shows the keys that are set, and offers the rest.
import { controlFor } from "./controls.js";
import { byId, element } from "./dom.js";
import { inWords } from "./words.js";

/** @typedef {import("./kinds.js").Path} Path */

/** As the server names a field. @param {Path} path */
const fieldOf = (path) =>
  path
    .map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`))
    .join("")
    .slice(1);
const spelling = (/** @type {string} */ key) =>
  key
    .trim()
    .toLowerCase()
    .replace(/[\s_-]+/g, "_");

export class Form {
  /** @type {Set<string>} Fields that have been asked for, and have no value yet. */
  #added = new Set();
  /** @type {any} */
  #root = null;
  #redraw = () => {};

  /** @param {(change: import("./kinds.js").Change) => void} change */
  constructor(change) {
    this.change = change;
  }

  /**
   * @param {any} root The whole schema. @param {any} schema @param {any} value @param {Path} path
   * @param {import("./kinds.js").Problem[]} problems @param {string[]} skipped
   */
  draw(root, schema, value, path, problems, skipped) {
    const form = byId("form"),
      active = /** @type {HTMLInputElement} */ (document.activeElement);
    const focused = form.contains(active) ? active : null;
    this.#root = root;
    this.#redraw = () => this.draw(root, schema, value, path, problems, skipped);
    if (focused) focused.onchange = focused.onblur = null; // or removing it would send what is half typed
    form.replaceChildren(this.#table(this.#resolved(schema), value, path, skipped));
    for (const problem of problems) this.#blame(problem, fieldOf(path));
    const again = focused && byId(focused.id);
    if (!again) return;
    again.focus();
    if (focused.dataset.typed) Object.assign(again, { value: focused.value }).dispatchEvent(new Event("input"));
  }

  /** Follows a reference, and leaves out a null that is allowed. @param {any} schema @returns {any} */
  #resolved(schema) {
    const { $ref, anyOf, ...rest } = schema ?? {};
    const inner = $ref
      ? this.#root.$defs[$ref.split("/").pop()]
      : anyOf?.find((/** @type {any} */ each) => each.type !== "null");
    return inner ? { ...this.#resolved(inner), ...rest } : rest;
  }

  /** @param {any} schema @param {any} value @param {Path} path @param {string[]} [skipped] */
  #table(schema, value, path, skipped = []) {
    const known = schema.properties ?? {},
      given = typeof value === "object" && value ? value : {};
    const prefix = path.length ? `${fieldOf(path)}.` : "";
    const asked = [...this.#added]
      .filter((field) => field.startsWith(prefix))
      .map((field) => field.slice(prefix.length));
    const keys = [...new Set([...Object.keys(given), ...asked.filter((key) => !/[.[]/.test(key))])];
    const rows = keys
      .filter((key) => !skipped.includes(key))
      .map((key) => {
        const inner = this.#resolved(known[spelling(key)] ?? known[key] ?? schema.additionalProperties);
        return this.#row(inWords(key), inner, given[key], [...path, key]);
      });
    const offered = Object.keys(known).filter((key) => !skipped.includes(key) && !keys.map(spelling).includes(key));
    const table = element("div", { className: "table" }, ...rows, this.#adder(schema, offered, path));
    table.dataset.field = fieldOf(path);
    return table;
  }

  /** A list of the keys that are left, or for a table of entries, a box for a new one's name. */
  #adder(/** @type {any} */ schema, /** @type {string[]} */ offered, /** @type {Path} */ path) {
    const id = `add ${fieldOf(path)}`.replaceAll(" ", "-"),
      isClosed = Boolean(schema.properties);
    const options = offered.map((key) => new Option(inWords(key), key));
    const control = isClosed ? element("select", { id }, new Option("", ""), ...options) : element("input", { id });
    const add = () => {
      const field = fieldOf([...path, control.value.trim()]);
      if (!control.value.trim()) return;
      this.#added.add(field);
      this.#redraw();
      byId("form")
        .querySelector(`[data-field="${CSS.escape(field)}"] :is(input, select, textarea)`)
        ?.focus();
    };
    const where =
      path.length > 0 && typeof path.at(-1) === "string" ? ` to ${inWords(String(path.at(-1))).toLowerCase()}` : "";
    const label = element("label", {}, `${isClosed ? "Add a setting" : "Add an entry, by its name,"}${where}`, control);
    const button = element("button", { onclick: add, ariaLabel: `Add that${where}` }, "Add");
    return element("p", { className: "adder", hidden: isClosed && !offered.length }, label, button);
  }

  /** @param {string} name @param {any} schema @param {any} value @param {Path} path @returns {HTMLElement} */
  #row(name, schema, value, path) {
    const field = fieldOf(path),
      item = this.#resolved(schema.items);
    const onclick = () => (this.#added.delete(field), value === undefined ? this.#redraw() : this.change([path, null]));
    const remove = element("button", { className: "remove", ariaLabel: `Remove ${name}`, onclick }, "×");
    const about = element("p", { className: "aside" }, schema.description ?? "");
    let row;
    if (schema.type === "object") {
      row = element("fieldset", {}, element("legend", {}, name, remove), about, this.#table(schema, value, path));
    } else if (schema.type === "array" && item.type === "object") {
      const items = Array.isArray(value) ? value : [],
        single = name.replace(/s$/, "");
      const rows = items.map((each, place) => this.#row(`${single} ${place + 1}`, item, each, [...path, place]));
      const more = element(
        "button",
        { onclick: () => this.change([[...path, items.length], {}]) },
        `Add one to ${name}`,
      );
      row = element("fieldset", {}, element("legend", {}, name, remove), about, ...rows, more);
    } else {
      const control = controlFor({ ...schema, items: item }, value, (typed) => this.change([path, typed]));
      control.id = `field-${encodeURIComponent(field)}`;
      row = element("div", { className: "row" }, element("label", {}, name, control), remove, about);
    }
    row.dataset.field = field;
    return row;
  }

  /** At its own field, or else at the nearest that holds that. @param {import("./kinds.js").Problem} problem */
  #blame({ field, message }, /** @type {string} */ top) {
    const holds = (/** @type {string} */ outer) =>
      `${spelling(field)}.`.replaceAll("[", ".[").startsWith(`${spelling(outer)}.`.replaceAll("[", ".["));
    const home = [...byId("form").querySelectorAll("[data-field]")]
      .filter(({ dataset }) => holds(dataset.field))
      .at(-1);
    if (!home || (!top && field.startsWith("units"))) return;
    const note = element("p", { className: "problem", id: `problem-${Math.random()}` }, message);
    const control = home.querySelector(":scope > label > *");
    control?.setAttribute("aria-invalid", "true");
    control?.setAttribute("aria-describedby", note.id);
    home[control ? "append" : "prepend"](note);
  }
}
