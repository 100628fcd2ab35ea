import js from "@eslint/js";
import globals from "globals";

const checked = (files, sourceType, known) => ({ ...js.configs.recommended, files, languageOptions: { sourceType, globals: known } });

export default [
  checked(["evaluation/pages/*.js"], "script", globals.browser),
  checked(["app/board/**/*.js"], "module", { ...globals.browser, drawBoard: "readonly" }),
  checked(["app/exporting/web/*.js"], "module", globals["shared-node-browser"]),
  checked(["app/exporting/web/*.mjs", "tests/app/exporting/*.mjs"], "module", globals.node),
];
