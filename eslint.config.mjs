import js from "@eslint/js";
import globals from "globals";

export default [{ ...js.configs.recommended, files: ["evaluation/pages/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } }];
