import { byId } from "./dom.js";
import { Editor } from "./editor.js";
import { addressed } from "./keeping.js";
import { Lobby } from "./lobby.js";
import { call, report } from "./server.js";
import { show } from "./views.js";

async function main() {
  const isBuilding = addressed("view") === "editor";
  show(isBuilding ? "editor" : "table");
  const [{ games }, opening] = await Promise.all([call("v1/games"), call("opening.json")]);
  const lobby = new Lobby(games, opening, () => editor.enter());
  /** @type {Editor} */
  const editor = new Editor(games, opening, lobby);
  byId("to-editor").onclick = () => editor.enter();
  byId("to-table").onclick = () => (lobby.fight ? show("table") : lobby.ask());
  await Promise.all([isBuilding && editor.enter(), isBuilding && !addressed("fights") ? null : lobby.arrive()]);
}

main().catch(report);
