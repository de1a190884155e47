// Reading a name's results. New games go under the name alone, so that it finds them on any device.
// Older ones may be under a family name too, which the service calls a club.

import { readResults } from "./api.js";

const RECENT_GAMES = 8;
const MOST_NAMES = 50;
// The service reads a request line of up to 4,094 bytes, and long names can fill that.
const LONGEST_QUERY = 3500;

/**
 * @typedef {object} Person
 * @property {string} name
 * @property {boolean} verified
 * @property {string[]} clubs
 */

/**
 * As the service compares names, near enough to add up one opponent's lines.
 * @param {string} name
 */
export const folded = (name) => name.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();

/**
 * @param {Person} person
 * @param {AbortSignal} signal
 */
export async function resultsOf({ name, verified, clubs }, signal) {
  const kind = verified ? [["verified", "true"]] : [];
  const distinct = [...new Map(clubs.map((club) => [folded(club), club])).values()];
  const places = [[], ...distinct.map((club) => [["club", club]])];
  const queries = places.map((place) => [["name", name], ...kind, ...place]);
  const latest = ["limit", String(RECENT_GAMES)];
  const [records, histories] = await Promise.all([
    Promise.all(queries.map((query) => everyRival(query, signal))),
    Promise.all(queries.map((query) => readResults("history", [...query, latest], signal))),
  ]);
  const rivals = addedUp(records.flat());
  const games = histories
    .flatMap((history) => history.items)
    .sort((a, b) => b.finished_at.localeCompare(a.finished_at))
    .slice(0, RECENT_GAMES);

  // The family is whoever this person has sat down with.
  const met = [...games.flatMap((game) => game.names), ...rivals.map((rival) => rival.name)];
  const names = [...new Set([name, ...met])].slice(0, MOST_NAMES).map((each) => ["name", each]);
  while (String(new URLSearchParams(names)).length > LONGEST_QUERY) names.pop();
  const query = [...names, ...kind, ["limit", String(MOST_NAMES)]];
  const { items: family } = await readResults("standings", query, signal);
  return { rivals, games, family };
}

/**
 * @param {string[][]} query
 * @param {AbortSignal} signal
 * @param {string[][]} page
 * @returns {Promise<Schemas["Rivalry"][]>}
 */
async function everyRival(query, signal, page = []) {
  const { items, next_cursor: cursor } = await readResults("records", [...query, ...page], signal);
  return cursor ? [...items, ...(await everyRival(query, signal, [["cursor", cursor]]))] : items;
}

/**
 * One line for each opponent, wherever the games were kept.
 * @param {Schemas["Rivalry"][]} lines
 */
function addedUp(lines) {
  /** @type {Map<string, Schemas["Rivalry"]>} */
  const rivals = new Map();
  for (const line of lines) {
    const key = JSON.stringify([line.bot ?? folded(line.name), Boolean(line.bot), line.verified]);
    const sum = rivals.get(key);
    if (!sum) rivals.set(key, { ...line });
    for (const figure of /** @type {const} */ (["wins", "losses", "games_won", "games_lost"])) {
      if (sum) sum[figure] += line[figure];
    }
  }
  return [...rivals.values()].sort((a, b) => b.wins + b.losses - (a.wins + a.losses));
}
