// The lists beside the map: the scenario's units, and those that can be added.
import { byId, element, icon } from "./dom.js";

const MOST_SHOWN = 40;

/** @param {import("./editor.js").Editor} editor */
export function offerRecruits(editor) {
  const { units, span } = editor.catalogue,
    search = byId("search");
  search.value = "";
  search.oninput = () => {
    const words = search.value.toLowerCase().split(/[\s,]+/);
    const found = units.filter(({ label }) =>
      words.every((/** @type {string} */ word) => label.toLowerCase().includes(word)),
    );
    const entries = found.slice(0, MOST_SHOWN).map(({ label, keys }) => {
      const take = () => (span ? editor.map.use({ keys, label }) : editor.enlist(keys, null));
      const onclick = () => (take(), span && byId("map").focus());
      const ondragstart = (/** @type {DragEvent} */ event) => (
        event.dataTransfer?.setData("text/plain", label),
        take()
      );
      return element("li", {}, element("button", { draggable: span > 0, onclick, ondragstart }, label));
    });
    const more = found.length > MOST_SHOWN ? `Search to see the other ${found.length - MOST_SHOWN}.` : "";
    const note = found.length ? more : "No unit has that name.";
    byId("recruits").replaceChildren(...entries, ...(note ? [element("li", { className: "aside" }, note)] : []));
  };
  search.oninput();
}

/** @param {import("./editor.js").Editor} editor */
export function listEnlisted(editor) {
  const { tokens } = editor.seen,
    focused = /** @type {HTMLElement} */ (document.activeElement)?.dataset.entry;
  const entries = [...new Set(tokens.map(({ entry }) => entry))].map((entry) => {
    const [first, ...copies] = tokens.filter((token) => token.entry === entry);
    const name = first.name + (copies.length ? `, and ${copies.length} more` : "");
    const about = {
      className: first.side,
      ariaPressed: String(entry === editor.selected),
      ariaLabel: `${name}, ${first.side}`,
    };
    const button = element("button", { ...about, onclick: () => editor.select(entry) }, icon(first), name);
    button.dataset.entry = String(entry);
    return element("li", {}, button);
  });
  byId("enlisted").replaceChildren(...entries);
  if (focused) byId("enlisted").querySelector(`[data-entry="${focused}"]`)?.focus();
}
