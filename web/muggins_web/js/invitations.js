// Codes and links as people type or paste them, and what a code is for.

import { isRegistered } from "./account/stored.js";
import { lookUpCode, Problem } from "./api.js";
import { inWords, NOT_A_CODE } from "./problems.js";
import { hasDatabase } from "./service.js";
import { gameName, isolated, listed } from "./words.js";

export const SHORTEST_CODE = 4;
const PRACTICE = "It is for practice: the host set it up and may know every card";

/**
 * The code in a link, in a message that has a link in it, or typed with spaces and dashes.
 * @param {string} text
 */
export function codeIn(text) {
  const plain = text.normalize("NFKC");
  const linked = plain.match(/(?:#|%23)([a-z]+)/i)?.[1];
  return (linked ?? plain.replace(/[^\p{L}\p{N}]/gu, "")).toUpperCase();
}

/**
 * The tournament that a link is to, if it is to one.
 * @param {string} text
 */
export function tournamentIn(text) {
  const [, kind, id] = text.match(/(?:#|%23)(tournament|watch)\/([\w-]+)/) ?? [];
  return id ? { id, isWatching: kind === "watch" } : null;
}

/**
 * The club for which a link asks to organise a tournament, if it does: "" for a new one.
 * @param {string} hash
 */
export const organisingIn = (hash) => /^#organise\/([\w-]*)$/.exec(hash)?.[1];

/** @typedef {{isOpen: boolean, words: string, isPractice?: boolean, tournamentId?: string}} Invitation */

/**
 * @param {string} code
 * @returns {Promise<Invitation>}
 */
export async function describeInvitation(code) {
  if (code.length < SHORTEST_CODE) return closed(NOT_A_CODE);
  try {
    const found = await lookUpCode(code);
    return found.kind === "tournament" ? toTournament(found) : toGame(found);
  } catch (error) {
    if (error instanceof Problem) return closed(inWords(error));
    throw error;
  }
}

/** @param {Schemas["Code"]} code */
function toGame({ status, seats, rules, app, practice, club }) {
  if (status === "full") {
    return closed(
      "That game is full. If you are in it, go back to the browser that you joined in.",
    );
  }
  if (status === "finished") return closed("That game is over. Ask for the next one’s code.");
  if (status !== "open" || !rules) {
    return closed("That invitation has expired, or the game was called off. Ask for a new one.");
  }
  const [host, ...others] = [{ name: app, kind: "app" }, ...(seats ?? [])].flatMap(
    ({ name, kind }) => (name ? isolated(name) + (kind === "bot" ? " (bot)" : "") : []),
  );
  const company = others.length ? `, with ${listed(others)}` : "";
  const where = club ? ` in ${isolated(club)}` : "";
  const game = `${host ? `${host}’s` : "A"} game${where}${company}: ${gameName(rules)}.`;
  const uncounted = hasDatabase() ? ", so it won’t count in your statistics" : "";
  return practice
    ? { isOpen: true, isPractice: true, words: `${game} ${PRACTICE}${uncounted}.` }
    : { isOpen: true, words: game };
}

/** @param {Schemas["Code"]} code */
function toTournament({ status, id, name, names, rules, rated }) {
  if (!id) return closed("That tournament has been deleted, or has expired.");
  if (!rules) {
    const state =
      status === "finished" ? "is over." : "takes no more entries. Join it if you are on its list.";
    return { isOpen: true, words: `${isolated(name ?? "")} ${state}`, tournamentId: id };
  }
  if (rated && !isRegistered())
    return { ...closed("That tournament is only for registered players."), tournamentId: id };
  const words = `${isolated(name ?? "")}: a tournament of ${gameName(rules)}, with ${names?.length || "none"} entered so far.`;
  return { isOpen: true, words, tournamentId: id };
}

/** @param {string} words */
const closed = (words) => ({ isOpen: false, words });
