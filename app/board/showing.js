"use strict";

// Draws the fight. Users' text goes in only as text.
const byId = (id) => document.getElementById(id);
const PIPS = [[4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const MOST_SEGMENTS = 12;

function element(tag, text = "", className = "", ...children) {
  const made = Object.assign(document.createElement(tag), { textContent: text, className });
  made.append(...children);
  return made;
}

function shape(tag, attributes, text = "") {
  const made = document.createElementNS(byId("board").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.textContent = text;
  return made;
}

function die(face, sides) {
  const svg = shape("svg", { class: "die", viewBox: "0 0 4 4", role: "img", "aria-label": face });
  svg.append(shape("rect", { width: 4, height: 4, rx: sides === 6 ? 0.7 : 1.6 }));
  const pips = sides === 6 ? PIPS[face - 1] : [];
  svg.append(...pips.map((pip) => shape("circle", { cx: 1 + (pip % 3), cy: 1 + Math.floor(pip / 3), r: 0.38 })));
  if (sides !== 6) svg.append(shape("text", { x: 2, y: 2 }, face));
  return svg;
}

function clock(filled, segments) {
  const svg = shape("svg", { class: "clock", viewBox: "-1.1 -1.1 2.2 2.2", "aria-hidden": true });
  const point = (turn) => `${Math.sin(2 * Math.PI * turn)} ${-Math.cos(2 * Math.PI * turn)}`;
  for (let segment = 0; segment < segments; segment++) {
    const d = `M0 0L${point(segment / segments)}A1 1 0 0 1 ${point((segment + 1) / segments)}Z`;
    svg.append(shape("path", { d, class: segment < filled ? "filled" : "" }));
  }
  return svg;
}

function caption(text) {
  const counts = [...text.matchAll(/(\d+) of (\d+)/g)].filter(([, , most]) => most > 1 && most <= MOST_SEGMENTS);
  return element("p", "", "caption", ...counts.map(([, filled, most]) => clock(+filled, +most)), element("span", text));
}

// Sets up the table for a fight, and returns what can be shown on it.
function layTable({ map, tiles, units, plan }, yourSide, servedImage) {
  const svg = byId("board");
  svg.replaceChildren();
  const showOnBoard = drawBoard(svg, map, tiles, units, plan, plan?.image && plan.image === servedImage ? "map-image" : null);
  const spots = svg.appendChild(shape("g", {})), effects = svg.appendChild(shape("g", {}));
  byId("table").classList.toggle("gridless", !map.length);
  byId("frame").style.setProperty("--shape", map.length ? map[0].length / map.length : 1);
  for (const id of ["log", "dice"]) byId(id).replaceChildren();
  let scene = null;
  const unitOf = (id) => units.find((unit) => unit.id === id);
  const placeOf = (id) => scene.tokens.find((token) => units[token.unit].id === id)?.at;

  function card(token) {
    const unit = units[token.unit], meter = element("div", "", "meter", element("i"));
    meter.firstChild.style.width = `${100 * token.health}%`;
    const classes = ["card", unit.side, token.down && "down", token.unit === scene.actor && "acting"].filter(Boolean);
    const name = element("strong", unit.name), calling = element("span", unit.build + (unit.side === yourSide ? " (yours)" : ""), "calling");
    const tags = token.tags.map((tag) => element("span", tag, "tag"));
    return element("li", "", classes.join(" "), element("span", unit.badge, "badge"), name, calling, meter, element("p", token.status), ...tags);
  }

  function showScene(next) {
    const before = scene;
    scene = next;
    showOnBoard(scene);
    byId("round").textContent = scene.headline.split(". ")[0];
    byId("cards").replaceChildren(...scene.tokens.map(card));
    byId("captions").replaceChildren(...scene.captions.map(caption));
    const used = (scene.rows.length ? scene.rows : map).join("");
    const terrain = Object.values(tiles).filter(({ symbol }) => !".#".includes(symbol) && used.includes(symbol));
    byId("terrain").replaceChildren(...terrain.map(({ name, colour }) => {
      const entry = element("span", "", "", element("i"), name);
      entry.firstChild.style.background = colour;
      return entry;
    }));
    return before;
  }

  function flourish(made) {
    made.addEventListener("animationend", () => made.remove());
    effects.append(made);
  }

  function showStep({ decision, events, scene: after }) {
    const before = showScene(after);
    tell(events);
    const [from, to] = [decision?.unit, decision?.target].map(placeOf);
    if (from && to) flourish(shape("line", { class: "blow", x1: from[0] + 0.5, y1: from[1] + 0.5, x2: to[0] + 0.5, y2: to[1] + 0.5 }));
    for (const token of after.tokens.filter(({ at }) => at)) {
      const was = before?.tokens.find(({ unit }) => unit === token.unit), hurt = was?.at && token.health < was.health;
      const missed = events.some(({ kind, target }) => kind === "miss" && target === units[token.unit].id);
      const where = { x: token.at[0] + 0.5, y: Math.max(0.9, token.at[1] + 0.2), class: hurt ? "cry hurt" : "cry" };
      if (hurt || missed) flourish(shape("text", where, !hurt ? "Miss" : token.down ? "Down!" : "Hit!"));
    }
  }

  function tell(events) {
    const log = byId("log"), roll = events.findLast(({ kind }) => kind === "roll");
    log.append(...events.map(({ text, kind, unit }) => element("li", text, `${unitOf(unit)?.side ?? ""} ${["roll", "turn"].includes(kind) ? kind : ""}`)));
    log.scrollTop = log.scrollHeight;
    if (roll) byId("dice").replaceChildren(...roll.faces.map((face) => die(face, roll.sides)), element("p", roll.text));
  }

  return { map, spots, unitOf, placeOf, showScene, showStep, tell };
}
