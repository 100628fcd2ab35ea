"use strict";
/* global drawBoard */

/** @typedef {Scene & {events: string[], headline: string, captions?: string[]}} Frame */
/** @typedef {{map: string[], tiles: Record<string, Tile>, units: Unit[], plan: Plan | null, frames: Frame[]}} Fight */

const FRAME_MILLISECONDS = 550;
const LOG_FRAMES = 40;

/** @param {string} tag @param {string} text */
function textElement(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/** @param {string} packed gzipped JSON, in base 64 @returns {Promise<Fight>} */
function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** @param {HTMLElement} key @param {Fight} fight */
function explainTerrain(key, { map, tiles, frames }) {
  const used = frames.flatMap((frame) => frame.rows ?? []).join("") + map.join("");
  for (const [symbol, { name, colour }] of Object.entries(tiles)) {
    if (".#".includes(symbol) || !used.includes(symbol)) continue;
    const swatch = document.createElement("i");
    swatch.style.background = colour;
    key.appendChild(textElement("span", name)).prepend(swatch);
  }
}

/** @param {HTMLElement} root */
async function setUpReplay(root) {
  const find = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (root.querySelector(selector));
  const fight = await unpack(root.dataset.fight ?? "");
  const { units, frames } = fight, last = frames.length - 1;
  const showScene = drawBoard(find(".board"), fight.map, fight.tiles, units, fight.plan);
  const slider = /** @type {HTMLInputElement} */ (find("input")), playButton = find("[data-go=play]");
  const graph = root.querySelector(".chances");
  let step = 0, timer = 0;
  explainTerrain(find(".terrain"), fight);

  /** @param {number} wanted */
  function show(wanted) {
    step = Math.max(0, Math.min(wanted, last));
    const frame = frames[step];
    showScene(frame);
    slider.value = String(step);
    for (const end of ["x1", "x2"]) graph?.querySelector(".cursor")?.setAttribute(end, `${100 * step / Math.max(1, last)}%`);
    find(".counted").textContent = `Step ${step} of ${last}`;
    find(".headline").textContent = [frame.headline, ...(frame.captions ?? [])].join(" ");
    find(".roster").replaceChildren(...frame.tokens.map((token) => {
      const unit = units[token.unit], line = textElement("li", ` ${[token.status, ...token.tags].join(", ")}`);
      line.prepend(textElement("strong", `${unit.badge} ${unit.name}`, unit.side));
      return line;
    }));
    const log = find(".log"), recent = frames.slice(Math.max(0, step - LOG_FRAMES), step + 1);
    log.replaceChildren(...recent.flatMap((each) => each.events.map((text) => textElement("li", text, each === frame ? "latest" : ""))));
    log.scrollTop = log.scrollHeight;
    if (step === last) pause();
  }

  function pause() {
    clearInterval(timer);
    timer = 0;
    playButton.textContent = "Play";
  }

  function play() {
    show(step === last ? 0 : step);
    timer = setInterval(() => show(step + 1), FRAME_MILLISECONDS);
    playButton.textContent = "Pause";
  }

  const goTo = (/** @type {number} */ wanted) => { pause(); show(wanted); };
  /** @type {Record<string, () => void>} */
  const commands = {
    first: () => goTo(0), back: () => goTo(step - 1), next: () => goTo(step + 1), last: () => goTo(last),
    play: () => (timer ? pause() : play()),
  };
  /** @type {Record<string, string>} */
  const keys = { ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last" };
  for (const button of root.querySelectorAll("button")) button.addEventListener("click", commands[button.dataset.go ?? ""]);
  slider.addEventListener("input", () => goTo(Number(slider.value)));
  graph?.addEventListener("click", (event) => {
    const { left, width } = graph.getBoundingClientRect();
    goTo(Math.round(last * (/** @type {MouseEvent} */ (event).clientX - left) / width));
  });
  root.addEventListener("keydown", (event) => {
    if (keys[event.key] && event.target !== slider) {
      event.preventDefault();
      commands[keys[event.key]]();
    }
  });
  show(Number(root.dataset.opening));
  root.classList.add("ready");
}

document.querySelectorAll(".replay").forEach((root) => setUpReplay(/** @type {HTMLElement} */ (root)));
