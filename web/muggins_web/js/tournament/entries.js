// What the device remembers of tournaments: its tokens for the last few, and which one it is in.

import { read, write } from "../saved.js";
import { hasDatabase } from "../service.js";

// More than a year of weekly evenings, whose results may yet need correcting.
const MOST_ENTRIES = 60;

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} [token] An entrant's, which plays all of their games. Or `OWN_KEY`.
 * @property {string} [organiser] The organiser's token, or `OWN_KEY`.
 * @property {string} [code]
 * @property {boolean} [hasJoined] So that a pair which is still `invited` awaits the partner.
 * @property {boolean} [onlyReports] The organiser gave the name, so only they can withdraw it.
 * @property {string} [givenUp] A game that was left, which the service may not know yet.
 * @property {number} [games] How many each the organiser has chosen.
 */

/** @type {Entry[]} For when storage is blocked. */
let unstored = [];
let unstoredId = "";

/** @returns {Entry[]} */
export function entries() {
  const stored = read("localStorage", "entries");
  /** @param {any} entry */
  const isSound = (entry) =>
    typeof entry?.id === "string" &&
    /^[\w-]+$/.test(`${entry.id}${entry.token ?? ""}${entry.organiser ?? ""}`);
  return Array.isArray(stored) ? stored.filter(isSound) : unstored;
}

/**
 * One with no token is an onlooker's.
 * @param {string} id
 * @returns {Entry}
 */
export const entryFor = (id) => entries().find((entry) => entry.id === id) ?? { id };

/** @param {string} code */
export const entryWithCode = (code) => entries().find((entry) => code && entry.code === code);

/** @param {Entry} changes */
export function saveEntry(changes) {
  const others = entries().filter(({ id }) => id !== changes.id);
  unstored = [...others, { ...entryFor(changes.id), ...changes }].slice(-MOST_ENTRIES);
  write("localStorage", "entries", unstored);
}

/** @param {string} id */
export function forgetEntry(id) {
  unstored = entries().filter((entry) => entry.id !== id);
  write("localStorage", "entries", unstored);
}

/** @param {string} token */
export function forgetEntriesOf(token) {
  const unless = (/** @type {string | undefined} */ held) => (held === token ? undefined : held);
  unstored = entries()
    .map((entry) => ({ ...entry, token: unless(entry.token), organiser: unless(entry.organiser) }))
    .filter((entry) => entry.token || entry.organiser);
  write("localStorage", "entries", unstored);
}

/** @returns {string} The tournament that the device is in, if any. */
export function currentId() {
  const id = read("localStorage", "tournament") ?? unstoredId;
  return hasDatabase() && entries().some((entry) => entry.id === id) ? id : "";
}

/** @param {string} id */
export function makeCurrent(id) {
  unstoredId = id;
  write("localStorage", "tournament", id);
}
