// The board as a site, which has no server and no editor.
import { load } from "../../exporting/web/index.js";
import { byId } from "../dom.js";
import { Lobby } from "../lobby.js";
import { answerWith, report } from "../server.js";
import { show } from "../views.js";
import { answering } from "./answering.js";

async function main() {
  const site = JSON.parse(byId("site").textContent);
  show("table");
  /** @type {any} */
  const game = await load(site.game);
  answerWith(answering(game, site));
  await new Lobby([game.about], site.opening, () => {}).arrive();
}

main().catch(report);
