// The API's routes for seeks, public games, profiles and the leaderboard.

import { request } from "../api.js";

const PAGE = 20;
// Shorter than a request's timeout. It is held even in a hidden tab, whose timers may be too slow
// to keep a seek alive.
const SEEK_SECONDS = 10;

/** @type {(terms: Partial<Schemas["SeekRequest"]>, key: string, signal: AbortSignal) => Promise<Schemas["JoinedGame"] | null>} */
export const seekGame = (terms, token, signal) =>
  request("POST", "seek", {
    body: { ...terms, wait: SEEK_SECONDS },
    token,
    signal,
    isVital: false,
  });

/** @type {(key: string) => Promise<null>} */
export const endSeek = (token) =>
  request("DELETE", "seek", { token, isVital: false, keepalive: true });

/**
 * @template {"games" | "lobby" | "leaderboard"} List
 * @param {List} list
 * @param {Record<string, string>} query
 * @param {AbortSignal} signal
 * @returns {Promise<Schemas[List extends "leaderboard" ? "Leaderboard" : "Games"]>}
 */
export const readPage = (list, query, signal) =>
  request("GET", `${list}?${new URLSearchParams({ ...query, limit: String(PAGE) })}`, { signal });

/** @type {(name: string, signal: AbortSignal) => Promise<Schemas["Profile"]>} */
export const readProfile = (name, signal) =>
  request("GET", `players/${encodeURIComponent(name)}`, { signal });
