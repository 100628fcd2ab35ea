// Beside the editor: the forecast, an even fight, and the audit.
import { byId, element } from "./dom.js";
import { bench, report, Trouble } from "./server.js";

const QUIET_MILLISECONDS = 400,
  POLL_MILLISECONDS = 1000;
const OUTCOMES = ["wins", "draws", "losses"];

export class Answers {
  /** The text that the forecast on show is for. */
  #forecastOf = "";
  #isForecasting = false;
  #timer = 0;
  #poller = 0;

  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
    byId("even").onclick = () => this.#even();
    byId("audit").onclick = () =>
      editor.queue(async () => {
        this.#draft.audit = await bench("audit", this.#source);
        editor.settle();
        await this.#follow();
      });
    byId("cancel").onclick = () => bench("cancel", { audit: this.#draft.audit }).then(() => this.#follow(), report);
  }

  get #draft() {
    return /** @type {import("./editor.js").Draft} */ (this.editor.draft);
  }

  get #source() {
    return { game: this.#draft.game, text: this.#draft.text };
  }

  reset() {
    this.#forecastOf = "";
    byId("forecast").replaceChildren();
    this.#follow().catch(report);
  }

  /** An old forecast is marked as such until the new one comes. */
  update() {
    const isSound = !this.editor.seen.problems.length,
      isCurrent = this.#draft.text === this.#forecastOf;
    byId("even").disabled = byId("audit").disabled = !isSound;
    Object.assign(byId("forecast"), { hidden: !isSound, ariaBusy: String(!isCurrent) });
    if (!isCurrent) byId("evened").textContent = "";
    clearTimeout(this.#timer);
    if (isSound && !isCurrent && !this.#isForecasting)
      this.#timer = setTimeout(() => this.#forecast(), QUIET_MILLISECONDS);
  }

  async #forecast() {
    const source = this.#source,
      told = byId("evened").textContent;
    this.#isForecasting = true;
    try {
      const { verdict, sentences, outcome } = await bench("forecast", source);
      const parts = OUTCOMES.map((name) => element("i", { className: name }));
      parts.forEach((part, place) => (part.style.flexGrow = outcome[OUTCOMES[place]]));
      const lines = sentences.map((/** @type {string} */ sentence) => element("p", {}, sentence));
      byId("forecast").replaceChildren(
        element("h3", {}, verdict),
        element("div", { className: "outcomes" }, ...parts),
        ...lines,
      );
    } catch (error) {
      if (!(error instanceof Trouble)) throw error;
      byId("forecast").replaceChildren(element("p", {}, `There is no forecast. ${error.message}`));
    } finally {
      [this.#forecastOf, this.#isForecasting] = [source.text, false];
      this.update();
      if (source.text === this.#draft.text) byId("evened").textContent ||= told;
    }
  }

  /** The editor waits, so that no edit is made to a text that is about to be replaced. */
  async #even() {
    /** @type {{text: string, told: string} | undefined} */
    let evened;
    await this.editor.queue(async () => {
      byId("evened").textContent = "Looking for a change…";
      evened = await bench("even", this.#source).finally(() => (byId("evened").textContent = ""));
    });
    if (!evened) return;
    await this.editor.rewrite(evened.text);
    byId("evened").textContent = evened.told;
  }

  async #follow() {
    const { audit } = this.#draft;
    clearTimeout(this.#poller);
    const { state, progress, findings = [] } = audit ? await bench("progress", { audit }) : { state: "", progress: "" };
    if (audit !== this.#draft.audit) return;
    /** @type {Record<string, string>} */
    const told = {
      running: `Auditing, which takes a few minutes for a duel, and can take an hour for a party. ${progress}.`,
      stopped: "The audit was stopped.",
      failed: `The audit failed. ${progress}`,
      done: "The audit's report is below. It is of the scenario as it was when the audit began.",
    };
    byId("progress").textContent = told[state] ?? "";
    [byId("audit").hidden, byId("cancel").hidden] = [state === "running", state !== "running"];
    byId("report").hidden = state !== "done";
    if (state === "done") byId("report").src = `bench/audits/${audit}/report.html`;
    byId("findings").replaceChildren(
      ...findings.map((/** @type {{title: string, number: number}} */ { title, number }) => {
        const onclick = () =>
          bench("moment", { audit, finding: number }).then((replay) => this.editor.lobby.takeOver(replay), report);
        return element("li", {}, element("button", { onclick }, `Play on from: ${title}`));
      }),
    );
    if (state === "running") this.#poller = setTimeout(() => this.#follow().catch(report), POLL_MILLISECONDS);
  }
}
