// A scenario being built. Its text is the truth: the server makes each change to it, and says what to draw.
import { Answers } from "./answers.js";
import { byId, element } from "./dom.js";
import { askToOpen, askToSave } from "./filing.js";
import { Form } from "./forms.js";
import { addressed, keep, kept, newId } from "./keeping.js";
import { MapEditor } from "./mapping.js";
import { listEnlisted, offerRecruits } from "./recruiting.js";
import { bench, queueFor } from "./server.js";
import { announce, show } from "./views.js";

/** @typedef {import("./kinds.js").Change} Change */
/** @typedef {{game: string, name: string, text: string, file?: string, opened?: string}} Source */
/** @typedef {Source & {earlier: string[], later: string[], audit?: string, title?: string}} Draft */

const MOST_UNDONE = 100,
  MOST_KEPT_CHARACTERS = 400_000;
const DRAWN_ELSEWHERE = ["units", "map", "game", "format"];

export class Editor {
  /** @type {Draft | null} */
  draft = null;
  /** @type {number | null} Which of the file's units the form is for. */
  selected = null;
  id = "";
  queue = queueFor("editor");
  /** @type {import("./kinds.js").Inspected} */
  seen = /** @type {any} */ (null);
  /** @type {import("./kinds.js").Catalogue} */
  catalogue = /** @type {any} */ (null);

  /** @param {import("./kinds.js").Game[]} games @param {any} opening @param {import("./lobby.js").Lobby} lobby */
  constructor(games, opening, lobby) {
    this.games = games;
    this.opening = opening;
    this.lobby = lobby;
    this.map = new MapEditor(this);
    this.form = new Form((change) => this.change(() => [change]));
    this.answers = new Answers(this);
    byId("draft-open").onclick = () => askToOpen(this);
    byId("draft-save").onclick = () => askToSave(this);
    byId("draft-undo").onclick = () => this.#travel("earlier", "later");
    byId("draft-redo").onclick = () => this.#travel("later", "earlier");
    byId("draft-play").onclick = () =>
      this.queue(() => void (this.draft && lobby.ask({ ...this.draft, image: this.image })));
    byId("show-scenario").onclick = () => this.select(null);
    byId("remove").onclick = () => this.#remove();
    byId("source").onchange = () => this.rewrite(byId("source").value);
    document.addEventListener("keydown", (event) => {
      const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
      if (event.key.toLowerCase() !== "z" || !(event.ctrlKey || event.metaKey) || isTyping) return;
      if (byId("editor").checkVisibility()) byId(event.shiftKey ? "draft-redo" : "draft-undo").click();
    });
  }

  /** With no draft yet, it takes the one in the address, or else the scenario that the command line named. */
  enter() {
    show("editor");
    return this.queue(async () => {
      const id = addressed("drafts"),
        { game, file } = this.opening;
      if (this.draft) return;
      if (id) await this.load(await kept("drafts", id), id);
      else if (file) await this.openFile(file);
      else await this.copy(game, this.games.find(({ name }) => name === game)?.default_scenario ?? "");
    });
  }

  /** @param {string} game @param {string} scenario */
  async copy(game, scenario) {
    await this.load({ game, name: `my-${scenario}`, text: await bench("template", { game, scenario }) });
  }

  /** @param {string} file */
  async openFile(file) {
    const { game, text } = await bench("open", { file });
    await this.load({ game, text, name: file.replace(/^.*\/|\.toml$/gi, ""), file, opened: text });
  }

  /** @param {Source} source */
  async load(source, id = newId()) {
    const { game, text } = source;
    [this.catalogue, this.seen] = await Promise.all([
      bench("catalogue", { game }),
      bench("edit", { game, text, changes: [] }),
    ]);
    [this.id, this.selected, this.draft] = [id, null, { earlier: [], later: [], ...source }];
    offerRecruits(this);
    this.map.reset();
    this.answers.reset();
    this.settle();
  }

  /** They are worked out only when all earlier ones have been made. @param {() => Change[]} changes */
  change(changes) {
    return this.queue(() => this.draft && this.#edit(this.draft.text, changes()));
  }

  /** @param {string} text */
  rewrite(text) {
    return this.queue(() => this.#edit(text, []));
  }

  /** @param {object} keys @param {number[] | null} at */
  enlist(keys, at) {
    const unit = { side: byId("recruit-side").value, ...keys, ...(at && { at }) };
    return this.change(() => [[["units", (this.selected = this.seen.data.units.length)], unit]]);
  }

  /** @param {number | null} entry */
  select(entry) {
    this.selected = entry;
    this.#draw();
  }

  /** The address of the picture that lies under the map. */
  get image() {
    const name = this.seen.data.map_image,
      file = this.draft?.file;
    return name && file
      ? `bench/image?${new URLSearchParams({ file: file.replace(/[^/]*$/, () => name) })}`
      : undefined;
  }

  /** Keeps the draft, and shows it. */
  settle() {
    const draft = /** @type {Draft} */ (this.draft),
      game = this.games.find(({ name }) => name === draft.game);
    const depth = Math.max(1, Math.min(MOST_UNDONE, Math.floor(MOST_KEPT_CHARACTERS / 2 / draft.text.length)));
    draft.title = `${game?.title}: ${draft.name}`;
    keep("drafts", this.id, { ...draft, earlier: draft.earlier.slice(-depth), later: draft.later.slice(-depth) });
    const unsaved = draft.text === draft.opened ? "" : " (not saved)";
    announce("editor", draft.title + unsaved, `${game?.credit} ${this.opening.credit}`);
    byId("source").value = draft.text;
    byId("draft-undo").disabled = !draft.earlier.length;
    byId("draft-redo").disabled = !draft.later.length;
    byId("draft-play").disabled = this.seen.problems.length > 0;
    this.#draw();
    this.answers.update();
  }

  /** @param {string} text @param {Change[]} changes */
  async #edit(text, changes) {
    const draft = /** @type {Draft} */ (this.draft);
    this.seen = await bench("edit", { game: draft.game, text, changes });
    if (this.seen.text !== draft.text) {
      Object.assign(draft, { earlier: [...draft.earlier, draft.text], later: [], text: this.seen.text });
    }
    this.settle();
  }

  /** @param {"earlier" | "later"} from @param {"earlier" | "later"} to */
  #travel(from, to) {
    return this.queue(async () => {
      const draft = this.draft,
        text = draft?.[from].at(-1);
      if (!draft || text === undefined) return;
      this.seen = await bench("edit", { game: draft.game, text, changes: [] });
      draft[to].push(draft.text);
      draft.text = /** @type {string} */ (draft[from].pop());
      this.settle();
    });
  }

  #remove() {
    const entry = this.selected;
    this.selected = null;
    if (entry !== null) this.change(() => [[["units", entry], null]]);
  }

  #draw() {
    const { data, problems, notes, tokens } = this.seen,
      { schema } = this.catalogue;
    if (this.selected !== null && !data.units[this.selected]) this.selected = null;
    const entry = this.selected;
    this.map.draw();
    listEnlisted(this);
    byId("remove").hidden = byId("show-scenario").hidden = entry === null;
    byId("form-title").textContent =
      tokens.find((token) => token.entry === entry)?.name ?? "The scenario and its rules";
    if (entry === null) this.form.draw(schema, schema, data, [], problems, DRAWN_ELSEWHERE);
    else this.form.draw(schema, schema.properties.units.items, data.units[entry], ["units", entry], problems, []);
    const lines = problems.map(({ field, place, message }) => {
      const unit = /^units\[(\d+)\]/.exec(field),
        onclick = () => this.select(unit && Number(unit[1]));
      return element(
        "li",
        {},
        element("button", { className: "problem", onclick }, place ? `${place}: ${message}` : message),
      );
    });
    byId("problems").replaceChildren(...lines, ...notes.map((note) => element("li", { className: "aside" }, note)));
  }
}
