// Only for what the browsers in package.json support. Biome checks everything else.

import { prefixedProperties } from "./old-safari.js";

// Safari 15.4 lacks these in whole or part, and at worst draws a square corner or its own colour.
const COSMETIC = ["outline", "accent-color", "-webkit-tap-highlight-color"];

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [
      true,
      { allow: { features: COSMETIC.map((name) => `properties.${name}`) } },
    ],
    // The plugin doesn't notice nesting, which Safari reads in full only from 17.2.
    "max-nesting-depth": 0,
    "property-disallowed-list": [
      prefixedProperties.map((name) => `/^${name}$/`),
      { message: (name) => `Safari 15.4 knows "${name}" only with -webkit-` },
    ],
  },
};
