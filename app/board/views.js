// Switches between the table and the editor.
import { byId } from "./dom.js";
import { address } from "./keeping.js";

/** @typedef {"table" | "editor"} View */

const headings = { table: ["Quintain", ""], editor: ["Quintain", ""] };

/** @param {View} view */
export function show(view) {
  document.body.dataset.view = view;
  for (const each of Object.keys(headings)) byId(`to-${each}`).ariaPressed = String(each === view);
  [byId("title").textContent, byId("credit").textContent] = headings[view];
  document.title = headings[view][0];
  address("view", view);
}

/** @param {View} view @param {string} title @param {string} credit */
export function announce(view, title, credit) {
  headings[view] = [title, credit];
  if (document.body.dataset.view === view) show(view);
}
