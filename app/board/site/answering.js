// Answers the board's calls as the server would, from the exported game.
import { QuintainError } from "../../exporting/web/index.js";
import { asTrouble, Trouble } from "../server.js";
import { drawerOf } from "./drawing.js";
import { shelfOf } from "./shelf.js";

/** @typedef {import("../kinds.js").Standing} Standing */
/** @typedef {import("../kinds.js").Happening & {hidden_from: string | null}} Happening */

/**
 * @param {{call: (name: string, request: object) => any}} game
 * @param {{id: string, drawing: string, tables: Record<string, any>}} site
 * @returns {import("../server.js").Answering}
 */
export function answering({ call }, { id, drawing, tables }) {
  const draw = drawerOf(drawing, call);

  /** @param {Happening[]} events @param {string} view */
  const told = (events, view) => events.filter(({ hidden_from }) => hidden_from !== view);

  /** The exported game tells all, and draws nothing. @param {Standing} standing @param {string} view */
  function seen(standing, view, scene = draw(standing, view)) {
    const { stage } = tables[standing.position.scenario.name];
    const legal = ["referee", standing.side].includes(view) ? standing.legal : [];
    return {
      ...standing,
      legal,
      stage,
      events: told(/** @type {any} */ (standing.events), view),
      scene,
    };
  }

  /** Its dice follow from the position, so it goes as it did. @param {object} position @param {string[]} actions */
  function replayed(position, actions) {
    const standings = [call("legal", { position })];
    for (const action of actions) standings.push(call("apply", { position: standings.at(-1).position, action }));
    return standings;
  }

  /** @type {Record<string, (body: any) => unknown>} */
  const routes = {
    ...shelfOf(id),
    cast: ({ scenario }) => ({ name: scenario }),
    imagined: (request) => call("_imagined", request),
    walks: (request) => call("_walks", request),
    start: ({ scenario, seed, view }) => seen(call("start", { scenario: scenario.name, seed }), view),
    legal: ({ position, view }) => seen(call("legal", { position }), view),

    history({ record: { start, actions }, view }) {
      if (!Object.hasOwn(tables, start.scenario?.name))
        throw new Trouble("That fight's scenario is not one of this site's. Open it with quintain play.");
      if (!Array.isArray(actions)) throw new Trouble("That fight's actions are not a list, so it is damaged.");
      const standings = replayed(start, actions);
      const steps = standings
        .slice(1)
        .map(({ steps: [{ decision, events }] }) => ({ decision, events: told(events, view) }));
      return { ...tables[start.scenario.name], steps, standing: seen({ ...standings.at(-1), events: [] }, view) };
    },

    "play-on"({ view, ...request }) {
      const reply = call("play-on", request),
        standings = replayed(request.position, reply.record);
      const scenes = standings.map((standing) => draw(standing, view));
      const steps = standings.slice(1).map(({ steps: [{ decision, events }] }, place) => {
        const { tokens, actor } = scenes[place];
        const isUnseen = tokens.some(({ unit, status }) => unit === actor && status === "unseen");
        const isSecret = isUnseen || told(events, view).length < events.length;
        return { decision: isSecret ? null : decision, events: told(events, view), scene: scenes[place + 1] };
      });
      return { ...seen(reply, view, scenes.at(-1)), steps };
    },
  };

  return async (route, body) => {
    const name = route.split("/")[1];
    await new Promise((wake) => setTimeout(wake)); // the page is drawn, and heeds a click, between calls
    try {
      return routes[name] ? routes[name](body) : call(name, body);
    } catch (error) {
      throw error instanceof QuintainError ? asTrouble(error.message) : error;
    }
  };
}
