// Starts, loads and resumes fights, and holds the one that is on the table.
import { asked, byId, fill } from "./dom.js";
import { atTable, Fight } from "./fight.js";
import { addressed, kept, listRecent, newId } from "./keeping.js";
import { bench, call, Trouble } from "./server.js";
import { announce, show } from "./views.js";

/** @typedef {import("./kinds.js").Players} Players */
/** @typedef {{game: string, text: string, name: string, image?: string}} Draft */

const NOT_OFFERED = ["trained", "plain", "random"];

export class Lobby {
  /** @type {Fight | null} */
  fight = null;
  /** @type {Draft | null} While the dialog is for one from the editor. */
  #draft = null;
  #form = byId("setup").querySelector("form");

  /** @param {import("./kinds.js").Game[]} games @param {any} opening @param {() => void} build */
  constructor(games, opening, build) {
    this.games = games;
    this.opening = opening;
    this.build = build;
    fill(
      this.#form.game,
      games.map(({ name, title }) => [name, title]),
      opening.game,
    );
    this.#fit(this.#form.game);
    this.#form.red.value = opening.side === "red" ? "" : opening.level;
    this.#form.blue.value = opening.side === "red" ? opening.level : "";
    this.#form.onchange = (/** @type {Event} */ event) => this.#fit(event.target);
    byId("file").onchange = () => this.#load(byId("file").files[0]);
    const undo = () => this.fight?.canUndo && this.fight.undone().then((record) => this.#lay(record, this.fight?.id));
    /** @type {Record<string, () => unknown>} */
    this.commands = {
      hint: () => atTable(() => this.fight?.hint()),
      undo: () => atTable(undo),
      save: () => this.fight?.save(),
      load: () => byId("file").click(),
      new: () => this.ask(),
    };
    for (const [id, command] of Object.entries(this.commands)) byId(id).onclick = command;
    document.addEventListener("keydown", (event) => this.#press(event));
  }

  /** The fight in the address, or else the one that the command line named. */
  async arrive() {
    const id = addressed("fights");
    if (id) return this.#resume(id);
    await atTable(() => this.opening.begin && this.#begin());
    if (!this.opening.begin && addressed("view") !== "editor") await this.ask();
  }

  /** @param {Draft | null} [draft] */
  async ask(draft = null) {
    if (byId("setup").open) return;
    this.#draft = draft;
    if (draft) this.#form.game.value = draft.game;
    this.#fit(draft ? this.#form.game : null);
    for (const name of ["game", "scenario", "rules"]) this.#form[name].parentElement.hidden = Boolean(draft);
    listRecent("fights").catch(() => byId("recent-fights").replaceChildren());
    const [answer, id] = (await asked(byId("setup"))).split(" ");
    if (answer === "begin") await atTable(() => this.#begin());
    else if (answer === "load") byId("file").click();
    else if (answer === "build") this.build();
    else if (answer === "kept") await this.#resume(id);
  }

  /** A person takes the place of that replay's side. @param {any} replay */
  takeOver(replay) {
    return atTable(() => this.#lay(this.#completed({ ...replay, level: "hard" })));
  }

  /** @param {string} id */
  #resume(id) {
    return atTable(async () => this.#lay(this.#completed(await kept("fights", id)), id));
  }

  async #begin() {
    const { game, scenario, rules, red, blue, timed } = Object.fromEntries(new FormData(this.#form));
    const draft = this.#draft,
      players = { red: red || null, blue: blue || null };
    const source = draft ? { scenario: draft.name, text: draft.text } : { scenario, rules: rules || null };
    const keys = await bench("cast", { game, ...source }),
      view = !red === !blue ? "referee" : red ? "blue" : "red";
    const { position, events } = await call("v1/start", { game, scenario: keys, seed: this.opening.seed, view });
    const image = draft
      ? draft.image
      : keys.map_image && keys.map_image === this.opening.image
        ? "bench/image"
        : undefined;
    await this.#lay(this.#completed({ start: position, players, timed: Boolean(timed), image, opening: events }));
  }

  /** @param {File | undefined} file */
  #load(file) {
    if (file)
      atTable(async () => {
        const saved = await file
          .text()
          .then(JSON.parse)
          .catch(() => null);
        if (!(saved?.start ?? saved)?.generator) throw new Trouble(`${file.name} is not a saved fight.`);
        await this.#lay(this.#completed(saved.start ? saved : { start: saved }));
      });
    byId("file").value = "";
  }

  /** A replay may not say who plays, and an older one says so with a `side` and a `level`. @param {any} saved */
  #completed(saved) {
    const { game, game_version } = saved.start,
      known = this.games.find(({ name }) => name === game)?.levels ?? [];
    const usable = (/** @type {string | null} */ level) => level && (known.includes(level) ? level : "normal");
    const level = saved.level ?? "normal",
      side = saved.side ?? this.opening.side;
    const { red, blue } = saved.players ?? (side === "red" ? { red: null, blue: level } : { red: level, blue: null });
    const { start, actions = [], opening = [], timed, format = 1 } = saved;
    const image = String(saved.image).startsWith("bench/image") ? saved.image : undefined;
    const players = { red: usable(red), blue: usable(blue) };
    return { format, game, game_version, start, actions, opening, players, timed, image, title: "" };
  }

  /** @param {import("./kinds.js").FightRecord} record */
  async #lay(record, id = newId()) {
    const isResumed = id === addressed("fights") && !this.fight;
    this.fight = await Fight.open(id, record, this.games, this.fight, this.opening.seed);
    announce("table", this.fight.title, `${this.fight.game.credit} ${this.opening.credit}`);
    if (!isResumed) show("table");
    await this.fight.play();
  }

  /** @param {EventTarget | null} changed */
  #fit(changed) {
    const form = this.#form,
      game = this.games.find(({ name }) => name === form.game.value) ?? this.games[0];
    if (changed === form.game) {
      fill(
        form.scenario,
        Object.keys(game.scenarios).map((name) => [name]),
        game.default_scenario,
      );
      fill(form.rules, [["", "the scenario's own"], ...game.rules.map((name) => [name])], "");
      const levels = game.levels.filter((name) => !NOT_OFFERED.includes(name));
      for (const select of [form.red, form.blue]) {
        const chosen = !select.value || levels.includes(select.value) ? select.value : "normal";
        fill(select, [["", "a person"], ...levels.map((name) => [name, `a bot: ${name}`])], chosen);
      }
    }
    byId("about").textContent = this.#draft
      ? `Your scenario: ${this.#draft.name}`
      : game.scenarios[form.scenario.value];
    byId("timed").hidden = !game.deadline_seconds;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const isElsewhere = document.querySelector("dialog[open]") || !byId("table").checkVisibility();
    if (isElsewhere || event.ctrlKey || event.metaKey || event.altKey || event.target === byId("scroll")) return;
    const command = this.commands[{ h: "hint", u: "undo", n: "new" }[event.key.toLowerCase()] ?? ""];
    const isHeld = event.repeat && ["Enter", " "].includes(event.key); // which would end every turn
    if (isHeld) event.preventDefault();
    else if (command) command();
    else this.fight?.choices?.press(event);
  }
}
