// Entrants' names, cut short as they are at the table so that they stay unlike.

import { html } from "../dom.js";
import { botTag, nameTag } from "../seats.js";
import { isolated, nameOf } from "../words.js";

// Each name is compared with the whole field, which is slow to do again for every change.
let known = { field: "", tags: /** @type {HTMLElement[]} */ ([]) };
/** @type {Tournament["entrants"] | undefined} */
let latest;

/**
 * @param {Tournament} tournament
 * @param {number} number
 */
export function entrantTag({ entrants, you }, number) {
  if (entrants !== latest) {
    const field = JSON.stringify(entrants.map(({ name }) => name));
    if (field !== known.field) known = { field, tags: [] };
    latest = entrants;
  }
  known.tags[number] ??= nameTag({ seats: entrants }, number);
  const name = known.tags[number]?.cloneNode(true) ?? "";
  const kind = number === you?.entrant ? "entrant you" : "entrant";
  return html("span", { class: kind }, name, botTag(entrants[number]));
}

/** @param {string} words */
export const tag = (words) => (words ? html("span", { class: "tag" }, words) : "");

/**
 * @param {Tournament} tournament
 * @param {number} number
 */
export const leftTag = ({ entrants }, number) =>
  tag(entrants[number]?.status === "withdrawn" ? "left" : "");

/**
 * For a sentence. A pair's is whole, since cutting it short would lose the partner.
 * @param {Tournament} tournament
 * @param {number | null | undefined} number
 */
export function entrantName({ entrants, partners }, number) {
  const { name = "", kind } = entrants[number ?? -1] ?? {};
  const shown = partners ? isolated(name) : nameOf({ seats: entrants }, number ?? -1);
  return shown + (kind === "bot" ? " (bot)" : "");
}
