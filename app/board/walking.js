// Lights each space that the actor can walk to, with its number of steps.
import { byId, shape } from "./dom.js";
import { counted, inWords } from "./words.js";

/**
 * @param {SVGElement} layer @param {import("./kinds.js").Walk[]} walks @param {number} span The actor's.
 * @param {(walk: import("./kinds.js").Walk) => void} go
 */
export function lightWalks(layer, walks, span, go) {
  const trail = shape("polyline", { class: "trail" });
  const squares = walks.map((walk) => {
    const [x, y] = walk.at,
      after = walk.after && `Then: ${walk.after}`;
    const verb = inWords(walk.path[0].name.split(" ")[0]);
    const told = `${verb} ${counted(walk.path.length, "step")} to column ${x}, row ${y}. ${walk.warning || after}`;
    const square = shape(
      "g",
      { class: walk.warning ? "walk risky" : "walk", "data-at": walk.at.join() },
      shape("title", {}, told),
      shape("rect", { x: x + 0.06, y: y + 0.06, width: 0.88, height: 0.88, rx: 0.12 }),
      shape("text", { x: x + 0.5, y: y + 0.5 }, `${walk.path.length}${walk.warning ? "!" : ""}`),
    );
    square.onclick = (event) => event.detail < 2 && go(walk);
    square.onpointerenter = () => {
      trail.setAttribute("points", walk.path.map(({ at }) => at.map((each) => each + span / 2)).join(" "));
      byId("preview").textContent = told;
    };
    square.onpointerleave = () => trail.removeAttribute("points");
    return square;
  });
  const lit = shape("g", { "aria-hidden": "true" }, ...squares, trail); // the arrow keys do the same
  layer.prepend(lit);
  return lit;
}
