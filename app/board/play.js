"use strict";

// The fight's flow. It uses only the routes that any other frontend has.
const STEP_MILLISECONDS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 450;
const form = byId("setup").querySelector("form");
let games = [], opening = {}, fight = null, choices = null, timer = null, busy = false;

async function call(route, body) {
  const posting = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(route, posting), reply = await response.json();
  if (!response.ok) throw new Error(reply.error.message);
  return reply;
}

// One thing at a time. After a failure the fight stands as it did.
async function attempt(work) {
  if (busy) return;
  byId("table").ariaBusy = busy = true;
  byId("trouble").textContent = "";
  try {
    await work();
  } catch (error) {
    byId("trouble").textContent = error instanceof TypeError ? "Quintain does not answer. Is it still running? You can still save." : error.message;
    if (fight) awaitChoice();
  }
  byId("table").ariaBusy = busy = false;
}

async function begin(standing, settings, start = standing.position, actions = []) {
  const game = games.find(({ name }) => name === standing.position.game);
  fight = { ...settings, game, start, actions, standing, earlier: [], table: layTable(standing.stage, settings.side, opening.image) };
  document.title = byId("title").textContent = `${game.title}: ${start.scenario.name}`;
  byId("credit").textContent = game.credit;
  fight.table.showScene(standing.scene);
  fight.table.tell(standing.events);
  await playOn();
}

async function playOn(action) {
  const { table, side, level } = fight;
  stopWaiting();
  byId("prompt").textContent = "";
  do {
    const bots = { [side === "red" ? "blue" : "red"]: level };
    fight.standing = await call("v1/play-on", { position: fight.standing.position, bots, action, view: side, record: true });
    fight.actions.push(...fight.standing.record);
    for (const [number, step] of fight.standing.steps.entries()) {
      const pause = step.events.some(({ kind }) => kind === "roll") ? 2 : step.decision?.destination ? 0.4 : step.events.length ? 1 : 0;
      table.showStep(step);
      if (number + 1 < fight.standing.steps.length) byId("prompt").textContent = "Your opponent is playing.";
      if (number + 1 < fight.standing.steps.length && STEP_MILLISECONDS) await new Promise((wake) => setTimeout(wake, pause * STEP_MILLISECONDS));
    }
    action = undefined;
  } while (fight.standing.unfinished);
  awaitChoice();
}

function stopWaiting() {
  clearInterval(timer);
  choices = null;
  clearChoices(fight.table);
}

function awaitChoice() {
  const { table, game, side, standing: { legal, actor, result, scene, events } } = fight;
  stopWaiting();
  table.showScene(scene);
  byId("undo").disabled = !fight.earlier.length;
  byId("hint").disabled = !legal.length;
  const reacting = legal.length > 0 && !legal.some(({ verb }) => verb === game.passing[0]);
  byId("decision").className = result ? "over" : reacting ? "reaction" : "";
  byId("keys").hidden = !legal.length;
  if (!legal.length) {
    byId("prompt").textContent = !result ? "" : result === "draw" ? "A draw." : result === side ? "Victory!" : "Defeat.";
    const next = element("button", result ? "Fight again" : "Go on", "main");
    next.onclick = result ? showSetup : () => attempt(playOn);
    return byId("actions").replaceChildren(next);
  }
  const name = table.unitOf(actor).name, cause = events.findLast(({ kind }) => kind !== "roll")?.text ?? "";
  const prompt = reacting ? `${cause} What does ${name} do?` : `${name}, your turn.`;
  byId("prompt").textContent = prompt;
  choices = offerChoices(table, legal, game, choose);
  if (document.activeElement === document.body) byId("actions").querySelector("button")?.focus({ preventScroll: true });
  let left = game.deadline_seconds;
  if (fight.timed && left) timer = setInterval(() => {
    byId("prompt").textContent = `${prompt} ${--left} seconds left.`;
    if (left <= 0) choose(legal.find(({ passes }) => passes) ?? legal[0]);
  }, 1000);
}

function choose(decision) {
  attempt(() => {
    fight.earlier.push({ standing: fight.standing, played: fight.actions.length, told: byId("log").children.length });
    return playOn(decision.name);
  });
}

const commands = {
  hint: () => choices && attempt(async () => {
    const { decision, chance_of_winning: chance } = await call("v1/decide", { position: fight.standing.position, level: "expert" });
    byId("advice").textContent = `Try: ${choices.pointOut(decision)}. Your chance of winning is about ${Math.round(100 * chance)}%.`;
  }),
  undo: () => fight?.earlier.length && attempt(() => {
    const { standing, played, told } = fight.earlier.pop();
    fight.standing = standing;
    fight.actions.length = played;
    for (const line of [...byId("log").children].slice(told)) line.remove();
    byId("dice").replaceChildren();
    awaitChoice();
  }),
  save() {
    if (!fight) return;
    const { start, actions, side, level } = fight, saved = { format: 1, game: start.game, game_version: start.game_version, start, actions, side, level };
    const href = URL.createObjectURL(new Blob([JSON.stringify(saved)], { type: "application/json" }));
    Object.assign(element("a"), { href, download: `${start.game}-fight.json` }).click();
  },
  load: () => byId("file").click(),
  new: showSetup,
};

function loadFile() {
  const [file] = byId("file").files;
  if (file) attempt(async () => {
    const saved = JSON.parse(await file.text());
    const settings = { side: saved?.side ?? form.side.value, level: saved?.level ?? form.level.value };
    const standing = await call("v1/replay", { replay: saved, view: settings.side });
    await begin(standing, settings, saved.start ?? standing.position, saved.actions);
  });
  byId("file").value = "";
}

function fill(select, entries, chosen) {
  select.replaceChildren(...entries.map(([value, label]) => new Option(label, value, false, value === chosen)));
}

function fitSetup(changed) {
  const game = games.find(({ name }) => name === form.game.value);
  if (changed === form.game) {
    fill(form.scenario, Object.keys(game.scenarios).map((name) => [name, name]), game.default_scenario);
    fill(form.rules, [["", "the scenario's own"], ...game.rules.map((name) => [name, name])], "");
    const levels = game.levels.filter((name) => !["trained", "plain", "random"].includes(name));
    fill(form.level, levels.map((name) => [name, name]), levels.includes(form.level.value) ? form.level.value : "normal");
  }
  byId("about").textContent = game.scenarios[form.scenario.value];
  byId("timed").hidden = !game.deadline_seconds;
}

function showSetup() {
  if (!busy) byId("setup").showModal();
}

function startFromSetup() {
  const { game, scenario, rules, side, level, timed } = Object.fromEntries(new FormData(form));
  return attempt(async () => {
    const standing = await call("v1/start", { game, scenario, rules: rules || null, seed: opening.seed, view: side });
    await begin(standing, { side, level, timed });
  });
}

for (const [id, command] of Object.entries(commands)) byId(id).onclick = command;
byId("file").onchange = loadFile;
form.onchange = (event) => fitSetup(event.target);
form.onsubmit = () => void startFromSetup();
document.addEventListener("keydown", (event) => {
  if (byId("setup").open || event.ctrlKey || event.metaKey || event.altKey) return;
  const command = commands[{ h: "hint", u: "undo", n: "new" }[event.key.toLowerCase()]];
  if (command) command();
  else if (!busy) choices?.press(event);
});

attempt(async () => {
  [{ games }, opening] = await Promise.all([call("v1/games"), call("opening.json")]);
  fill(form.game, games.map(({ name, title }) => [name, title]), opening.game);
  fitSetup(form.game);
  [form.side.value, form.level.value] = [opening.side, opening.level];
}).then(() => (opening.begin ? startFromSetup() : showSetup()));
