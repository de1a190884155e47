// What to tell a player when the service refuses something. Its own wording is for programmers.

import { withSuits } from "./cards.js";
import { isolated } from "./words.js";

// These refusals come from the rules of the game, and already speak of the player's cards.
const OF_THE_RULES = ["over_31", "must_play", "already_claimed", "run_not_longest", "no_score"];
const MOVED_ON = "The game has moved on. Have another look at the table.";
export const NOT_A_CODE = "That isn’t a code. A code is four or more letters, with no vowels.";
const ONLY_THE_HOST = "Only the player who started the game can do that.";

/** @type {Record<string, string>} By the problem's code. */
const SENTENCES = {
  unauthorized: "You no longer have a seat in that game.",
  key_ended: "This device has been signed out. Sign in to go on with that account.",
  game_not_found: "That game has been deleted, or is no longer kept.",
  code_not_found: "No game or tournament has that code. Check the letters with whoever sent it.",
  name_taken:
    "Someone at that table has your name. If it is you, go back to the browser that you joined in. If not, add your surname.",
  seat_taken: "Someone has just taken that seat.",
  blocked: "Someone there has chosen not to play with you.",
  host_only: ONLY_THE_HOST,
  forbidden: ONLY_THE_HOST,
  not_allowed: "That is turned off in this game.",
  game_finished: "The game is over.",
  stale_move: MOVED_ON,
  wrong_phase: MOVED_ON,
  not_your_turn: MOVED_ON,
  card_not_held: MOVED_ON,
  seq_ahead: MOVED_ON,
  not_away:
    "They have just been heard from, or the service has only just come back. Give them a little longer.",
  limit_reached: "This table can’t go on any longer. Start a new game.",
  unreachable: "The download didn’t arrive. Check your connection, and try again.",
  rate_limited: "That was a lot of tries in a short time. Wait a few minutes, and try again.",
};

/** @type {Record<string, string>} By the last part of the field that was at fault. */
const FIELDS = {
  name: "That name can’t be used. Give 1 to 40 letters, numbers or symbols.",
  club: "That family name can’t be used. Give 1 to 40 letters, numbers or symbols.",
  code: NOT_A_CODE,
  invite: "That bot has gone, or has the same name as you. Choose another.",
};

/** @type {Record<string, string>} By the problem's code, or the last part of its field. */
const OF_TOURNAMENTS = {
  tournament_not_found: "That tournament has been deleted, or has expired.",
  no_database: "There are no tournaments here.",
  unauthorized: "You no longer have a place in that tournament.",
  name_taken:
    "Someone has entered under your name. If it is you, go back to the browser that you entered in. If not, add your surname.",
  partner: "Give your partner’s name too. It must differ from yours.",
  starts_at: "Choose a start time that is still to come, within a year.",
  club: "That club’s name can’t be used. Give 1 to 40 letters, numbers or symbols.",
  games: "That number of games doesn’t work for this many players. Choose another.",
};

// In a tournament these have many causes, and the service says which in plain words.
const EXPLAINED = ["wrong_phase", "forbidden", "limit_reached", "result_fixed"];

/** @type {Record<string, string>} By the problem's code, or its field. */
const OF_ACCOUNTS = {
  name_taken: "That name is taken, or is too like one that is. Choose another.",
  recovery_code: "That isn’t a recovery code. One has 24 letters and digits.",
  rate_limited: "That has been tried too often for now. Try again later.",
};

/**
 * @param {import("./api.js").Problem} problem
 * @param {Record<string, string>} [sentences] What its codes mean for this request.
 */
export function inAccountWords(problem, sentences = {}) {
  const { code, field, reason } = problem;
  if (field.endsWith("password")) return `That password ${reason}.`;
  return sentences[code] ?? OF_ACCOUNTS[field || code] ?? inWords(problem);
}

/** @type {Record<string, string>} By the problem's code, or the last part of its field. */
const OF_MEETING = {
  player_not_found: "Nobody is registered by that name.",
  invite: "No other player is registered by that name. Check the spelling.",
  seats: "You can’t invite yourself.",
  name_taken: "You can’t invite someone with your own name.",
  forbidden: "This site isn’t taking new accounts. If you have one, sign in under Your account.",
  unauthorized: "That needs an account. Sign in under Your account.",
  seek_ended: "You are looking for an opponent in another tab, or on another device.",
};

/** @param {import("./api.js").Problem} problem */
export function inMeetingWords(problem) {
  if (problem.code === "limit_reached") return `${problem.message}.`;
  return OF_MEETING[problem.field.split(".").at(-1) || problem.code] ?? inWords(problem);
}

/**
 * What is wrong with cards that were typed, the service says in a player's words.
 * @param {import("./api.js").Problem} problem
 */
export function inStudyWords(problem) {
  const { code, field, reason } = problem;
  if (code === "too_large") return "That is too long for one game.";
  if (!reason) return inWords(problem);
  if (reason.startsWith("line ")) return `L${reason.slice(1)}.`;
  const subject = field === "transcript" ? "A game" : "A hand";
  return reason.startsWith("must ") ? `${subject} ${reason}.` : `${reason}.`;
}

/** @param {{name: string}} account One whose key has been ended elsewhere. */
export const signedOut = ({ name }) => `This device has been signed out as ${isolated(name)}.`;

/** @param {import("./api.js").Problem} problem */
export function inTournamentWords(problem) {
  if (EXPLAINED.includes(problem.code)) return `${problem.message}.`;
  return OF_TOURNAMENTS[problem.field.split(".").at(-1) || problem.code] ?? inWords(problem);
}

/** @param {import("./api.js").Problem} problem */
export function inWords({ code, message, field, reason }) {
  if (reason.includes("refuses")) return "That name has a word that isn’t allowed here.";
  if (OF_THE_RULES.includes(code)) return `${withSuits(message)}.`;
  return (
    FIELDS[field.split(".").at(-1) ?? ""] ??
    SENTENCES[code] ??
    "Something went wrong at the other end. Please try again."
  );
}
