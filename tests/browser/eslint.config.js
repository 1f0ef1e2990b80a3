import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  // These files share one scope, so it is the type checker that finds an undefined name.
  { files: ["src/**"], languageOptions: { sourceType: "script" }, rules: { "no-undef": "off" } },
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
