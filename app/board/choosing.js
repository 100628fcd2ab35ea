"use strict";

// Offers the legal actions: as lit squares where they have a place, and as buttons where they have none.
const ARROWS = {
  ArrowUp: "n", ArrowRight: "e", ArrowDown: "s", ArrowLeft: "w",
  Numpad8: "n", Numpad9: "ne", Numpad6: "e", Numpad3: "se", Numpad2: "s", Numpad1: "sw", Numpad4: "w", Numpad7: "nw",
};
const inWords = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("-", " ");

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

function clearChoices(table) {
  table.spots.replaceChildren();
  byId("actions").replaceChildren();
  byId("advice").textContent = "";
  byId("chooser").hidden = true;
  byId("chooser").replaceChildren();
}

// Returns what a key does, and how to point out a hint.
function offerChoices(table, legal, { actions: meanings, counts }, choose) {
  const chooser = byId("chooser"), spots = new Map();
  const placeOf = (decision) => decision.destination ?? (decision.target && table.placeOf(decision.target));
  const describe = (decision, named) =>
    [inWords(decision.verb), decision.thing?.replaceAll("-", " "), named && (table.unitOf(decision.target)?.name ?? decision.direction)].filter(Boolean).join(" ");
  const amount = ({ verb, dice }) => (counts[verb] ? `${counts[verb]} ${dice}` : `${dice} ${dice > 1 ? "dice" : "die"}`);

  function button(decision, label) {
    const made = element("button", label, decision.passes ? "main" : "");
    Object.assign(made, { title: meanings[decision.verb], onclick: () => choose(decision) });
    made.dataset.action = decision.name;
    if (decision.dice) made.setAttribute("aria-label", `${describe(decision, true)}, ${counts[decision.verb] ?? "dice"}: ${decision.dice}`);
    return made;
  }

  function ways(decisions, named) {
    const listed = (decision) => !decision.dice && named && decisions.filter(({ verb }) => verb === decision.verb).length > 1;
    const groups = groupBy(decisions, (decision) => (listed(decision) ? inWords(decision.verb) : describe(decision, named)));
    return [...groups].map(([label, [first, ...rest]]) => {
      const entry = (decision) => button(decision, describe(decision, true).slice(label.length + 1));
      if (listed(first)) return element("div", "", "way", element("span", label), ...[first, ...rest].map(entry));
      if (!first.dice) return element("div", "", "way", button(first, label));
      const buttons = [first, ...rest].map((each) => button(each, amount(each)));
      return element("div", "", "way", element("span", label), ...buttons);
    });
  }

  function open(key) {
    const { decisions, square, at: [x, y] } = spots.get(key);
    if (decisions.length === 1) return choose(decisions[0]);
    close();
    square.classList.add("open");
    chooser.replaceChildren(...ways(decisions, false));
    chooser.hidden = false;
    const frame = byId("frame"), size = frame.clientWidth / table.map[0].length;
    const left = (x + 1) * size + chooser.offsetWidth <= frame.clientWidth ? (x + 1) * size : x * size - chooser.offsetWidth;
    chooser.style.left = `${Math.max(0, left)}px`;
    chooser.style.top = `${Math.max(0, Math.min(y * size, frame.clientHeight - chooser.offsetHeight))}px`;
    chooser.querySelector("button").focus();
  }

  function close() {
    chooser.hidden = true;
    const square = table.spots.querySelector(".open");
    square?.classList.remove("open");
    return square;
  }

  const placed = legal.filter(placeOf), actor = table.unitOf(legal[0].unit);
  for (const [key, decisions] of groupBy(placed, (decision) => placeOf(decision).join())) {
    const [x, y] = placeOf(decisions[0]), target = table.unitOf(decisions.find((each) => each.target)?.target);
    const kind = target ? (target.side === actor.side ? "ally" : "foe") : decisions.every((each) => each.dice) ? "costly" : "";
    const label = `${target?.name ?? `Column ${x}, row ${y}`}: ${[...new Set(decisions.map((each) => each.verb))].join(", ")}`;
    const square = shape("rect", { class: `spot ${kind}`, x: x + 0.06, y: y + 0.06, width: 0.88, height: 0.88, rx: 0.12, tabindex: 0, role: "button", "aria-label": label });
    square.dataset.actions = JSON.stringify(decisions.map((each) => each.name));
    square.append(shape("title", {}, label));
    square.onclick = () => open(key);
    square.onkeydown = (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), open(key));
    spots.set(key, { decisions, square, at: [x, y] });
    table.spots[kind === "foe" ? "prepend" : "append"](square);
  }
  const loose = legal.filter((decision) => !placeOf(decision)).sort((one, other) => other.passes - one.passes);
  byId("actions").replaceChildren(...ways(loose, true));
  byId("board").onclick = (event) => event.target.classList.contains("spot") || close();

  function press(event) {
    const buttons = [...chooser.querySelectorAll("button")], place = buttons.indexOf(document.activeElement);
    const step = legal.find(({ direction }) => direction && direction === ARROWS[event.code]);
    const passing = legal.find(({ passes }) => passes);
    if (!chooser.hidden && event.key === "Escape") close()?.focus();
    else if (!chooser.hidden && event.key.startsWith("Arrow")) buttons.at((place + (/Up|Left/.test(event.key) ? -1 : 1)) % buttons.length).focus();
    else if (step) open(step.destination.join());
    else if (event.key.toLowerCase() === "e" && passing) choose(passing);
    else return;
    event.preventDefault();
  }

  function pointOut(decision) {
    const square = spots.get(placeOf(decision)?.join())?.square;
    (square ?? [...byId("actions").querySelectorAll("button")].find((each) => each.dataset.action === decision.name)).classList.add("hinted");
    return describe(decision, true) + (decision.dice ? `, with ${amount(decision)}` : "");
  }

  return { press, pointOut };
}
