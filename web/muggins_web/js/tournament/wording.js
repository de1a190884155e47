// A tournament in words: its terms, its rounds, and where the player stands.

import { gameName } from "../words.js";
import { fromSide } from "./counted.js";
import { entrantName } from "./names.js";
import { hasGamesLeft, knockoutOf, mayPlayAgain, opponentIn, yourPairings } from "./progress.js";

const LAST_ROUNDS = ["Final", "Semi-final", "Quarter-final"];
const ENDINGS = new Map(Object.entries({ one: "st", two: "nd", few: "rd" }));
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
const UNITS = Object.entries({ day: 86_400, hour: 3600, minute: 60 });

/** @param {number} count */
export const games = (count) => `${count} ${count === 1 ? "game" : "games"}`;

/** @param {string} time */
export const localTime = (time) =>
  new Date(time).toLocaleString("en-GB", {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  });

/** @param {Tournament} tournament */
export function termsOf(tournament) {
  const { format, games: each, best_of: bestOf, playoff, rules, clock, starts_at: at } = tournament;
  const longest = bestOf ?? playoff?.best_of ?? 1;
  const match = longest > 1 ? `, best of ${longest}` : "";
  const evening = `${each ? `${games(each)} each` : "An evening"}${playoff ? ", then a playoff" : ""}`;
  const terms = [
    `${format === "knockout" ? "Knockout" : evening}${match}`,
    gameName(rules).replaceAll(" ", "\u00a0"),
    tournament.partners && "Pairs",
    tournament.play === "boards" && "On\u00a0boards",
    clock?.seconds && `${duration(clock.seconds)} a move`,
    at && `Starts ${localTime(at)}`,
  ];
  return terms.filter(Boolean).join(" · ");
}

/** @param {number} seconds */
function duration(seconds) {
  const [unit, size] = UNITS.find(([, each]) => seconds % each === 0) ?? ["second", 1];
  return `${seconds / size} ${unit}${seconds === size ? "" : "s"}`;
}

/**
 * Such as “3 players”.
 * @param {Tournament} tournament
 * @param {number} count
 */
export const entrantCount = ({ partners }, count) =>
  `${count || "No"} ${partners ? "pair" : "player"}${count === 1 ? "" : "s"}`;

/**
 * In threes, so that a typist's pause doesn't come after four letters, which make a game's code.
 * @param {string | null} code
 */
export const inThrees = (code) => code?.match(/.{1,3}/g) ?? [];

/**
 * @param {Tournament} tournament
 * @param {number} round Of the knockout.
 */
export function roundName({ pairings }, round) {
  const toCome = (pairings.at(-1)?.round ?? round) - round;
  return LAST_ROUNDS[toCome] ?? `Round of ${2 ** (toCome + 1)}`;
}

/**
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 */
export function stageName(tournament, { stage, round }) {
  if (stage === "knockout") return roundName(tournament, round);
  return stage === "tiebreak" ? "Tiebreak" : `Round ${round}`;
}

/**
 * Such as “Round 2 · Table 3”.
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 */
export const whereIs = (tournament, pairing) =>
  stageName(tournament, pairing) + (pairing.table ? ` · Table ${pairing.table}` : "");

/**
 * Such as “Game 2 of 5: you play Bob.”
 * @param {Tournament} tournament
 */
export function yourGame(tournament) {
  const own = yourPairings(tournament);
  const pairing = own.find(({ game_ids: ids }) => ids.includes(tournament.you?.game_id ?? ""));
  if (!pairing) return "";
  const number = own.filter(({ status }) => status === "finished").length + 1;
  const inMatch = pairing.game_ids.length > 1 ? `, game ${pairing.game_ids.length}` : "";
  const which =
    pairing.stage === "round_robin"
      ? `Game ${number} of ${tournament.games}`
      : stageName(tournament, pairing) + inMatch;
  return `${which}: you play ${entrantName(tournament, opponentIn(tournament, pairing) ?? 0)}.`;
}

/**
 * What an entrant who has no game to play is waiting for, or why there is none.
 * @param {Tournament} tournament
 */
export function yourWait(tournament) {
  const { you, status, winner } = tournament;
  if (you?.status === "withdrawn") return "You are no longer in this tournament.";
  if (you?.status === "pending") return "Your entry is waiting for the organiser’s approval.";
  if (status === "finished") return winner === you?.entrant ? "" : "The tournament is over.";
  const isOnline = tournament.play === "online";
  if (status === "entering")
    return `You are in. Your first ${isOnline ? "game will open by itself" : "table will be shown here"}.`;
  if (hasGamesLeft(tournament))
    return isOnline ? "Your next game will open when your opponent is free." : "";
  if (mayPlayAgain(tournament)) return "The playoff is drawn when everyone has finished.";
  return knockoutOf(tournament).length ? "" : "You have played all your games.";
}

/**
 * Where the player stands, once they have played.
 * @param {Tournament} tournament
 */
export function yourPlace(tournament) {
  const { you, status, standings, winner } = tournament;
  const card = standings.find(({ entrant }) => entrant === you?.entrant);
  if (card && winner === card.entrant) return "You have won the tournament!";
  if (!card?.games || you?.status !== "entered") return "";

  const matches = yourPairings(tournament).filter(({ stage }) => stage === "knockout");
  const last = matches.at(-1);
  if (last) {
    const round = roundName(tournament, last.round).toLowerCase();
    const [first = 0, second = 0] = last.wins;
    const wins = fromSide(last.wins, last.entrants.indexOf(card.entrant));
    if (last.status === "finished") return `You lost in the ${round}.`;
    return first + second ? `The ${round} stands at ${wins}.` : `You are through to the ${round}.`;
  }
  const place = `${card.place}${ENDINGS.get(ORDINALS.select(card.place)) ?? "th"} of ${standings.length}`;
  if (knockoutOf(tournament).length) return `You finished ${place}, outside the playoff.`;
  return status === "finished"
    ? `You finished ${place}.`
    : `You are ${place} after ${games(card.games)}.`;
}
