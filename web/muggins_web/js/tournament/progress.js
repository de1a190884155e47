// How far a tournament, and the player in it, have got.

/** @param {Tournament} tournament */
export const knockoutOf = ({ pairings }) => pairings.filter(({ stage }) => stage === "knockout");

/** @param {Tournament} tournament */
export const yourPairings = ({ pairings, you }) =>
  pairings.filter(({ entrants }) => entrants.includes(you?.entrant ?? -1));

/**
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 */
export const opponentIn = ({ you }, { entrants }) =>
  entrants.find((entrant) => entrant !== you?.entrant) ?? null;

/** @param {Tournament} tournament */
export const hasGamesLeft = (tournament) =>
  yourPairings(tournament).some(({ status }) => status !== "finished");

/**
 * Whether the player has, or may yet be given, another game.
 * @param {Tournament} tournament
 */
export function mayPlayAgain(tournament) {
  const { you, status, playoff } = tournament;
  if (you?.status !== "entered" || status === "finished") return false;
  const awaitsPlayoff = Boolean(playoff) && !knockoutOf(tournament).length;
  return status === "entering" || awaitsPlayoff || hasGamesLeft(tournament);
}

/**
 * Whether games may open on the player's screen, where an opponent then waits.
 * @param {Tournament} tournament
 */
export const mayBeCalled = (tournament) => tournament.play === "online" && mayPlayAgain(tournament);

/** @param {Tournament} tournament */
export const takesEntries = ({ status, format }) =>
  status === "entering" || (status === "playing" && format === "round_robin");

/**
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 */
export const bestOf = ({ best_of: games, playoff }, { stage }) =>
  stage === "knockout" ? (games ?? playoff?.best_of ?? 1) : 1;

/**
 * Whether its next result is to come from a real board.
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 */
export const awaitsResult = (tournament, { status, entrants }) =>
  tournament.play === "boards" &&
  tournament.status === "playing" &&
  status !== "finished" &&
  !entrants.includes(null);

/**
 * The numbers of the entrants who have this status.
 * @param {Tournament} tournament
 * @param {Schemas["Entrant"]["status"]} status
 */
export const thoseWho = ({ entrants }, status) =>
  [...entrants.keys()].filter((number) => entrants[number]?.status === status);

/**
 * @param {Tournament} tournament
 * @param {string} gameId
 */
export const isScored = ({ pairings }, gameId = "") =>
  pairings.some(({ game_ids: ids, scores }) => ids.slice(0, scores.length).includes(gameId));
