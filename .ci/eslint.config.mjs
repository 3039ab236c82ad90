import js from "@eslint/js";
import globals from "globals";

const inBrowsers = "crates/*/assets/**/*.js";

export default [
  js.configs.recommended,
  { ignores: [inBrowsers], languageOptions: { sourceType: "commonjs", globals: globals.node } },
  { files: [inBrowsers], languageOptions: { sourceType: "module", globals: globals.browser } },
  // Parts of these run in the page.
  { files: ["tests/browser/*.cjs", "benches/**/*.cjs"], languageOptions: { globals: globals.browser } },
];
