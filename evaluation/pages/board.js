"use strict";
/* exported drawBoard */

/** @typedef {{name: string, colour: string}} Tile */
/** @typedef {{name: string, side: string, badge: string, icon?: [string, Record<string, string>][]}} Unit */
/** @typedef {{walls: number[][], doors: number[][][]}} Plan */
/** @typedef {{unit: number, at: number[] | null, health: number, down: boolean, status: string, tags: string[], span?: number}} Token */
/** @typedef {{at: number[], label: string, solid: boolean, goal: boolean}} Mark */
/** @typedef {{actor: number | null, tokens: Token[], marks: Mark[], rows?: string[], open_doors: number[]}} Scene */

/**
 * Draws a map once, and returns a function that shows a scene on it. Users' text goes in only as text.
 * @param {HTMLElement} svg @param {string[]} map @param {Record<string, Tile>} tiles @param {Unit[]} units
 * @param {Plan | null} [plan] @param {string} [imageAddress]
 * @returns {(scene: Scene) => void}
 */
function drawBoard(svg, map, tiles, units, plan, imageAddress) {
  /** @param {Element} parent @param {string} tag @param {Record<string, string | number>} attributes */
  const add = (parent, tag, attributes, text = "") => {
    const element = /** @type {SVGElement} */ (document.createElementNS(svg.namespaceURI, tag));
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
    element.textContent = text;
    return parent.appendChild(element);
  };
  svg.style.display = map.length ? "" : "none";
  svg.setAttribute("viewBox", `0 0 ${map[0]?.length ?? 1} ${map.length || 1}`);
  if (imageAddress) add(svg, "image", { href: imageAddress, width: map[0].length, height: map.length, preserveAspectRatio: "none" });
  const ground = add(svg, "g", { "shape-rendering": "crispEdges", opacity: imageAddress ? 0.25 : 1 });
  let drawn = "";
  const drawGround = (/** @type {string[]} */ rows) => {
    if (drawn === rows.join()) return;
    drawn = rows.join();
    ground.replaceChildren();
    rows.forEach((row, y) => [...row].forEach((symbol, x) => {
      const kind = symbol === "#" ? "wall" : (x + y) % 2 ? "floor odd" : "floor";
      const space = add(ground, "rect", { x, y, width: 1, height: 1, class: kind });
      if (symbol === "#" || !tiles[symbol]?.colour) return;
      space.style.fill = tiles[symbol].colour;
      add(space, "title", {}, tiles[symbol].name);
    }));
  };
  const stretches = (/** @type {number[][]} */ edges) => edges.map(([x, y, endX, endY]) => `M${x} ${y}L${endX} ${endY}`).join("");
  if (plan) add(svg, "path", { class: "thin-wall", d: stretches(plan.walls) });
  const doors = (plan?.doors ?? []).map((edges) => add(svg, "path", { class: "door", d: stretches(edges) }));
  const marks = add(svg, "g", {});
  const tokens = units.map((unit) => {
    const group = add(svg, "g", { class: `token ${unit.side}` });
    add(group, "title", {}, unit.name);
    add(group, "rect", { class: "turn", x: -0.47, y: -0.47, width: 0.94, height: 0.94, rx: 0.1 });
    add(group, "circle", { class: "body", r: 0.3 });
    const face = add(group, unit.icon ? "g" : "text", unit.icon ? { class: "icon", transform: "scale(0.016) translate(-12 -12)" } : {}, unit.badge);
    for (const [tag, attributes] of unit.icon ?? []) add(face, tag, attributes);
    if (unit.icon) add(group, "text", { class: "number", x: 0.33, y: 0.33 }, / (\d+)$/.exec(unit.name)?.[1]);
    return { group, health: add(group, "circle", { class: "health", r: 0.39, pathLength: 1 }) };
  });

  return (scene) => {
    drawGround(scene.rows?.length ? scene.rows : map);
    doors.forEach((door, number) => door.classList.toggle("open", scene.open_doors.includes(number)));
    marks.replaceChildren();
    for (const { at: [x, y], label, solid, goal } of scene.marks) {
      const shape = solid || goal
        ? add(marks, "rect", { class: goal ? "goal" : "mark", x: x + 0.15, y: y + 0.15, width: 0.7, height: 0.7, rx: 0.1 })
        : add(marks, "line", { class: "mark", x1: x + 0.15, y1: y + 0.85, x2: x + 0.85, y2: y + 0.15 });
      add(shape, "title", {}, label);
    }
    for (const token of scene.tokens) {
      const { group, health } = tokens[token.unit];
      group.style.display = token.at ? "" : "none";
      const span = token.span ?? 1;
      if (token.at) group.style.transform = `translate(${token.at[0] + span / 2}px, ${token.at[1] + span / 2}px) scale(${span})`;
      if (token.down && !group.classList.contains("down")) marks.after(group); // others may stand on it
      group.classList.toggle("down", token.down);
      group.classList.toggle("unseen", token.tags.includes("hidden"));
      group.classList.toggle("acting", token.unit === scene.actor);
      health.setAttribute("stroke-dasharray", token.health < 1 ? `${token.health} 1` : "none");
    }
  };
}
