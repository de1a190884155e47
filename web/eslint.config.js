// Only for what the browsers in package.json support. Biome checks everything else.

import webApis from "eslint-plugin-compat";
import language from "eslint-plugin-es-x";
import { missingStatics } from "./old-safari.js";

export default [
  webApis.configs["flat/recommended"],
  language.configs["flat/restrict-to-es2022"],
  // Safari 15.4 has all of ES2022 but these two.
  {
    rules: {
      "es-x/no-class-static-block": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
    },
  },
  { rules: { "no-restricted-properties": ["error", ...missingStatics] } },
];
