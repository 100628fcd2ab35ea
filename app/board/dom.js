// Builds elements. Users' text goes in only as text.

/** @param {string} id @returns {any} */
export const byId = (id) => document.getElementById(id);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, unknown>} [properties] @param {(Node | string)[]} children
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (made);
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
export function shape(tag, attributes, ...children) {
  const made = /** @type {SVGElement} */ (document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {Unit} unit */
export function icon(unit) {
  const parts = (unit.icon ?? []).map(([tag, attributes]) => shape(tag, attributes));
  return shape("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, ...parts);
}

/** @param {HTMLSelectElement} select @param {string[][]} entries Values and labels. @param {string} [chosen] */
export function fill(select, entries, chosen) {
  select.replaceChildren(...entries.map(([value, label = value]) => new Option(label, value, false, value === chosen)));
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  element("a", { href: URL.createObjectURL(new Blob([text])), download: name }).click();
}

/** Gives the value of the button that closed it. @param {HTMLDialogElement} dialog @returns {Promise<string>} */
export function asked(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

/** The second click of a double click would land on whatever took the first one's place. @param {() => void} act */
export const once = (act) => (/** @type {MouseEvent} */ event) => void (event.detail < 2 && act());
