// Asking for an opponent until one comes, or the player stops.

import { Problem } from "../api.js";
import { endSeek, seekGame } from "./routes.js";

/** @type {Promise<unknown>} So that the end of one seek can't arrive after the next has begun. */
let lastEnd = Promise.resolve();

/**
 * Resolves to null if it was stopped. A game that comes while it is stopping is still given, since
 * one that has been shown counts.
 * @param {Partial<Schemas["SeekRequest"]>} terms
 * @param {string} key
 * @param {AbortSignal} stop
 */
export async function findOpponent(terms, key, stop) {
  await lastEnd;
  const asking = new AbortController();
  const end = () => {
    lastEnd = endSeek(key)
      .catch((error) => {
        if (!(error instanceof Problem)) throw error;
      })
      .finally(() => asking.abort());
  };
  stop.addEventListener("abort", end);
  try {
    while (!stop.aborted) {
      const paired = await seekGame(terms, key, asking.signal);
      if (paired) return paired;
    }
  } catch (error) {
    if (!stop.aborted) throw error;
  } finally {
    stop.removeEventListener("abort", end);
  }
  return null;
}
