// The editor's dialogs for opening, importing and saving.
import { asked, byId, download, fill } from "./dom.js";
import { kept, listRecent } from "./keeping.js";
import { bench, report } from "./server.js";

/** @param {import("./editor.js").Editor} editor */
export async function askToOpen(editor) {
  const form = byId("opener").querySelector("form"),
    { games } = editor;
  fill(
    form.game,
    games.map(({ name, title }) => [name, title]),
    editor.draft?.game,
  );
  form.game.onchange = () => {
    const game = games.find(({ name }) => name === form.game.value) ?? games[0];
    fill(
      form.scenario,
      Object.keys(game.scenarios).map((name) => [name]),
      game.default_scenario,
    );
  };
  form.game.onchange();
  try {
    const [{ scenarios, maps }] = await Promise.all([bench("files"), listRecent("drafts")]);
    for (const [select, button, names] of [
      [form.file, form.openFile, scenarios],
      [form.map, form.importMap, maps],
    ]) {
      fill(select, names.length ? names.map((/** @type {string} */ name) => [name]) : [["", "There is none"]]);
      select.disabled = button.disabled = !names.length;
    }
  } catch (error) {
    return report(error);
  }
  const [answer, id] = (await asked(byId("opener"))).split(" "),
    game = form.game.value;
  await editor.queue(async () => {
    if (answer === "copy") await editor.copy(game, form.scenario.value);
    else if (answer === "file") await editor.openFile(form.file.value);
    else if (answer === "map") await editor.openFile(await bench("bring", { game, file: form.map.value }));
    else if (answer === "kept") await editor.load(await kept("drafts", id), id);
  });
}

/** @param {import("./editor.js").Editor} editor */
export async function askToSave(editor) {
  const form = byId("saver").querySelector("form"),
    { draft } = editor;
  if (!draft) return;
  form.file.value = draft.file ?? `${draft.name}.toml`;
  const answer = await asked(byId("saver")),
    file = form.file.value.trim().replace(/(\.toml)?$/i, ".toml");
  await editor.queue(async () => {
    if (answer === "download") download(file, draft.text);
    if (answer !== "save") return;
    await bench("save", { file, text: draft.text, opened: file === draft.file ? draft.opened : null });
    Object.assign(draft, { file, opened: draft.text, name: file.replace(/^.*\/|\.toml$/gi, "") });
    editor.settle();
  });
}
