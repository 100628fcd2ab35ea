// Lights each space that the actor can walk to, with its number of steps.
import { byId, shape } from "./dom.js";
import { counted, inWords } from "./words.js";

const RISKS = { rolls: "Dice are rolled on the way.", reaction: "A foe may react.", harm: "It hurts to go there." };

/**
 * @param {SVGElement} layer @param {import("./kinds.js").Walk[]} walks @param {number} span The actor's.
 * @param {(walk: import("./kinds.js").Walk) => void} go @param {import("./previews.js").Previews} previews
 */
export function lightWalks(layer, walks, span, go, previews) {
  const trail = shape("polyline", { class: "trail" });
  const squares = walks.map((walk) => {
    const [x, y] = walk.at,
      warning = walk.risk ? ` ${RISKS[walk.risk]}` : "";
    const verb = inWords(walk.path[0].name.split(" ")[0]);
    const told = `${verb} ${counted(walk.path.length, "step")} to column ${x}, row ${y}.${warning}`;
    const square = shape(
      "g",
      { class: warning ? "walk risky" : "walk", "data-at": walk.at.join() },
      shape("title", {}, told),
      shape("rect", { x: x + 0.06, y: y + 0.06, width: 0.88, height: 0.88, rx: 0.12 }),
      shape("text", { x: x + 0.5, y: y + 0.5 }, `${walk.path.length}${warning ? "!" : ""}`),
    );
    square.onclick = (event) => event.detail < 2 && go(walk);
    square.onpointerenter = async () => {
      trail.setAttribute("points", walk.path.map(({ at }) => at.map((each) => each + span / 2)).join(" "));
      byId("preview").textContent = told;
      const isStale = () => byId("preview").textContent !== told;
      const changes = warning ? [] : await previews.after(walk, isStale);
      if (changes.length && !isStale()) byId("preview").textContent = [told, "Then:", ...changes].join(" ");
    };
    square.onpointerleave = () => trail.removeAttribute("points");
    return square;
  });
  const lit = shape("g", { "aria-hidden": "true" }, ...squares, trail); // the arrow keys do the same
  layer.prepend(lit);
  return lit;
}
