// The input for one value of a form.
import { element } from "./dom.js";
import { inWords } from "./words.js";

const LONGEST_LINE = 100; // characters. A text that may be longer gets several lines

/**
 * What is typed goes to the server even if it looks wrong, since that says best what is wrong with it.
 * @param {any} schema @param {any} value @param {(typed: unknown) => void} change Null is no value.
 * @returns {HTMLElement}
 */
export function controlFor(schema, value, change) {
  const choices = schema.type === "boolean" ? [true, false] : schema.enum;
  if (choices) {
    const all = [...new Set([...choices, ...(value === undefined ? [] : [value])])];
    const label = (/** @type {unknown} */ each) =>
      typeof each === "boolean" ? (each ? "Yes" : "No") : inWords(String(each));
    const options = all.map((each) => new Option(label(each), String(each), false, each === value));
    const select = element(
      "select",
      { onchange: () => change(all[select.selectedIndex - 1] ?? null) },
      new Option(""),
      ...options,
    );
    return select;
  }
  const isLong = [schema.type].flat().includes("string") && !(schema.maxLength <= LONGEST_LINE);
  const input = element(isLong ? "textarea" : "input", { value: written(value), placeholder: placeholderOf(schema) });
  const send = () => {
    if (input.dataset.typed) change(input.value.trim() ? read(input.value, schema) : null);
    delete input.dataset.typed;
  };
  return Object.assign(input, { oninput: () => (input.dataset.typed = "yes"), onchange: send, onblur: send });
}

/** @param {any} schema */
function placeholderOf({ minimum, maximum, type, items }) {
  if (minimum !== undefined) return `${minimum} to ${maximum}`;
  return type === "array" ? (items.enum?.slice(0, 4).join(", ") ?? "with commas between") : "";
}

/** @param {unknown} value */
function written(value) {
  const isFlat = Array.isArray(value) && value.every((each) => typeof each !== "object");
  return isFlat ? value.join(", ") : typeof value === "object" ? JSON.stringify(value) : String(value ?? "");
}

/** @param {string} text @param {any} schema @returns {unknown} */
function read(text, schema) {
  if ([schema.type].flat().includes("string")) return text;
  try {
    const parsed = JSON.parse(text);
    return schema.type === "array" && !Array.isArray(parsed) ? [parsed] : parsed;
  } catch {
    return schema.type === "array" ? text.split(",").map((each) => read(each.trim(), schema.items ?? {})) : text;
  }
}
