// Asking for an opponent until one comes, or the player stops.

import { Problem } from "../api.js";
import { endSeek, SEEK_SECONDS, seekGame } from "./routes.js";

// An account has one seek, so two tabs would cut each other's requests short for ever.
const MOST_CUT_SHORT = 3;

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
    for (let cutShort = 0; !stop.aborted; ) {
      if (cutShort === MOST_CUT_SHORT) {
        throw new Problem({ code: "seeking_elsewhere", detail: "Another seek took its place" });
      }
      const began = Date.now();
      const paired = await seekGame(terms, key, asking.signal);
      if (paired) return paired;
      cutShort = Date.now() - began < (1000 * SEEK_SECONDS) / 2 ? cutShort + 1 : 0;
    }
  } catch (error) {
    if (!stop.aborted) throw error;
  } finally {
    stop.removeEventListener("abort", end);
  }
  return null;
}
