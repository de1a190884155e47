// Reading an account's or a name's results. The table's own games are in no club, but others may be.
// An older table's are under a family name, which is a club's.

import { listClubs } from "./account/routes.js";
import { account } from "./account/stored.js";
import { Problem, readResults } from "./api.js";
import { isAway } from "./service.js";

const RECENT_GAMES = 8;
const MOST_NAMES = 50;
const MOST_CLUBS = 10;
const NOT_THEIR_CLUB = ["club_not_found", "forbidden", "unauthorized"];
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
  const isOwn = folded(name) === folded(account()?.name ?? "");
  const kind = verified && !isOwn ? [["verified", "true"]] : [];
  // At home, the games that were played under the name without its account are the same person's.
  const selves = isOwn && !isAway() ? [kind, [["verified", "false"]]] : [kind];
  const places =
    isOwn && isAway()
      ? (await listClubs(MOST_CLUBS, signal)).items.map(({ id }) => id)
      : [...new Map(clubs.map((club) => [folded(club), club])).values()];
  const readings = selves.flatMap((self) =>
    ["", ...places].map((club) => resultsIn(club, [["name", name], ...self], signal)),
  );
  const found = (await Promise.all(readings)).flat();
  const rivals = addedUp(found.flatMap((each) => each.rivals));
  const games = found
    .flatMap((each) => each.games)
    .sort((a, b) => b.finished_at.localeCompare(a.finished_at))
    .slice(0, RECENT_GAMES);

  // The family is whoever this person has sat down with.
  const met = [...games.flatMap((game) => game.names), ...rivals.map((rival) => rival.name)];
  const names = [...new Set([name, ...met])].slice(0, MOST_NAMES).map((each) => ["name", each]);
  while (String(new URLSearchParams(names)).length > LONGEST_QUERY) names.pop();
  const query = [...names, ...kind, ["limit", String(MOST_NAMES)]];
  const { items: family } = await readResults("standings", query, signal);
  const histories = found.filter((each) => each.games.length).map((each) => each.query);
  return { rivals, games, family, histories };
}

/**
 * A name may be that of several clubs, or of none that this player can read.
 * @param {string} club Empty for the games outside clubs.
 * @param {string[][]} whose
 * @param {AbortSignal} signal
 * @returns {Promise<{query: string[][], rivals: Schemas["Rivalry"][], games: Schemas["HistoryRow"][]}[]>}
 */
async function resultsIn(club, whose, signal) {
  const query = club ? [...whose, ["club", club]] : whose;
  try {
    const [rivals, { items: games }] = await Promise.all([
      everyRival(query, signal),
      readResults("history", [...query, ["limit", String(RECENT_GAMES)]], signal),
    ]);
    return [{ query, rivals, games }];
  } catch (error) {
    if (!(club && error instanceof Problem)) throw error;
    if (NOT_THEIR_CLUB.includes(error.code)) return [];
    if (error.code !== "club_ambiguous") throw error;
    return (await Promise.all(error.clubIds.map((id) => resultsIn(id, whose, signal)))).flat();
  }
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
