import js from "@eslint/js";
import globals from "globals";

// Whatever a user wrote must stay text.
const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }));

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-restricted-properties": ["error", ...markup],
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
      "prefer-const": "error",
    },
  },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
