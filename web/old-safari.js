// What Safari 15.4 lacks and the linters' plugins let through, from MDN's data.

import { createRequire } from "node:module";

const { api, css } = createRequire(import.meta.url)("@mdn/browser-compat-data");

const isOld = ({ version_added: since, version_removed: until }) =>
  Number.parseFloat(String(since).replace("≤", "")) <= 15.4 && !(Number.parseFloat(until) <= 15.4);
const supportOf = (feature) => [feature.__compat?.support.safari ?? []].flat().filter(isOld);
const isPlain = ({ prefix, alternative_name: other, flags }) => !prefix && !other && !flags;

/** Such as `user-select`. */
export const prefixedProperties = Object.entries(css.properties)
  .filter(([, feature]) => supportOf(feature).length && !supportOf(feature).some(isPlain))
  .map(([name]) => name);

/** Such as `AbortSignal.timeout`. */
export const missingStatics = Object.entries(api).flatMap(([object, members]) =>
  Object.entries(members)
    .filter(([name, feature]) => name.endsWith("_static") && !supportOf(feature).some(isPlain))
    .map(([name]) => ({ object, property: name.replace("_static", "") })),
);
