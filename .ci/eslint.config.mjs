import js from "@eslint/js";
import globals from "globals";

const player = "crates/render/assets/**/*.js";

export default [
  js.configs.recommended,
  { ignores: [player], languageOptions: { sourceType: "commonjs", globals: globals.node } },
  { files: [player], languageOptions: { sourceType: "module", globals: globals.browser } },
  // Parts of these run in the page.
  { files: ["tests/browser/*.cjs", "benches/**/*.cjs"], languageOptions: { globals: globals.browser } },
];
