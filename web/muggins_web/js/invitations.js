// Codes as people type or paste them, and whose game a code is.

import { lookUpCode, Problem } from "./api.js";
import { inWords } from "./problems.js";
import { gameName, isolated, listed } from "./words.js";

export const SHORTEST_CODE = 4;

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
 * @param {string} code
 * @returns {Promise<{isOpen: boolean, words: string}>}
 */
export async function describeInvitation(code) {
  try {
    const { status, names, rules, app } = await lookUpCode(code);
    if (status === "full") {
      return closed(
        "That game is full. If you are in it, go back to the browser that you joined in.",
      );
    }
    if (status !== "open" || !rules) {
      return closed("That invitation has expired, or the game was called off. Ask for a new one.");
    }
    const [host, ...others] = [app, ...(names ?? [])].flatMap((name) =>
      name ? isolated(name) : [],
    );
    const company = others.length ? `, with ${listed(others)}` : "";
    return {
      isOpen: true,
      words: `${host ? `${host}’s` : "A"} game${company}: ${gameName(rules)}.`,
    };
  } catch (error) {
    if (error instanceof Problem) return closed(inWords(error));
    throw error;
  }
}

/** @param {string} words */
const closed = (words) => ({ isOpen: false, words });
