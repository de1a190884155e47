// Calls to the Muggins API. A request is repeated until it is answered, and acts only once.

import { sleep } from "./dom.js";

const LONGEST_PAUSE = 5000;
const TIMEOUT = 15000;

export class Problem extends Error {
  /** @param {Schemas["Problem"]} document */
  constructor(document) {
    super(document.detail);
    this.code = document.code;
    this.status = document.status;
  }
}

/** Fires "lost" and "restored". */
export const connection = new EventTarget();

/** Random text. Unlike `crypto.randomUUID`, this works on plain HTTP, as on a home network. */
export function randomText() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {string} method
 * @param {string} path
 * @param {{token?: string, body?: object, signal?: AbortSignal, wait?: number}} [options]
 * @returns {Promise<any>}
 */
async function request(method, path, { token, body, signal, wait = 0 } = {}) {
  const headers = new Headers();
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (body) headers.set("Idempotency-Key", randomText());

  for (let pause = 250; ; pause = Math.min(2 * pause, LONGEST_PAUSE)) {
    const limit = AbortSignal.timeout(TIMEOUT + 1000 * wait);
    const init = { method, headers, body: JSON.stringify(body), signal: either(limit, signal) };
    const answer = await answerTo(`v1/${path}`, init);
    signal?.throwIfAborted();
    connection.dispatchEvent(new Event(answer ? "restored" : "lost"));
    if (answer?.ok) return answer.json;
    if (answer) throw new Problem(answer.json);
    await sleep(pause);
  }
}

/**
 * Null if it is worth asking again.
 * @param {string} url
 * @param {RequestInit} init
 */
async function answerTo(url, init) {
  try {
    const response = await fetch(url, init);
    // A read is repeated through any passing trouble, which mustn't cost a player their seat.
    const isPassing = init.method === "GET" && [429, 500].includes(response.status);
    if (isPassing || response.status > 500) return null;
    return { ok: response.ok, json: await response.json() };
  } catch {
    return null;
  }
}

/**
 * @param {AbortSignal} first
 * @param {AbortSignal} [second]
 */
function either(first, second) {
  // Older tablets lack `any`. There an abandoned request runs out, and its answer is dropped.
  return second && AbortSignal.any ? AbortSignal.any([first, second]) : first;
}

/** @type {(body: Schemas["CreateGameRequest"]) => Promise<Schemas["CreatedGame"]>} */
export const createGame = (body) => request("POST", "games", { body });

/** @type {(body: Schemas["JoinRequest"]) => Promise<Schemas["JoinedGame"]>} */
export const joinGame = (body) => request("POST", "join", { body });

/** @type {() => Promise<Schemas["Bots"]>} */
export const listBots = () => request("GET", "bots");

/** @type {(query: Record<string, string>) => Promise<Schemas["Record"]>} */
export const readRecord = (query) => request("GET", `records?${new URLSearchParams(query)}`);

/**
 * @typedef {object} Moves
 * @property {Schemas["CutRequest"]} cut
 * @property {Schemas["DiscardRequest"]} discard
 * @property {Schemas["PlayRequest"]} play
 * @property {Schemas["MoveRequest"]} go
 * @property {Schemas["ClaimRequest"]} claim
 * @property {Schemas["ClaimRequest"]} muggins
 * @property {Schemas["MoveRequest"]} done
 * @property {Schemas["MoveRequest"]} resign
 * @property {Schemas["LeaveRequest"]} leave
 * @property {object} rematch
 */

/** The routes of one game, as one seat. */
export class Seat {
  #path;
  #access;

  /**
   * @param {string} gameId
   * @param {string} token
   * @param {AbortSignal} signal Ends every request, when the player leaves the game.
   */
  constructor(gameId, token, signal) {
    this.#path = `games/${encodeURIComponent(gameId)}`;
    this.#access = { token, signal };
  }

  /** @returns {Promise<View>} */
  view() {
    return request("GET", this.#path, this.#access);
  }

  /**
   * @param {number} after
   * @returns {Promise<Update>}
   */
  events(after, wait = 0) {
    const path = `${this.#path}/events?after=${after}&wait=${wait}`;
    return request("GET", path, { ...this.#access, wait });
  }

  /**
   * @template {keyof Moves} Action
   * @param {Action} action
   * @param {Moves[Action]} body
   * @returns {Promise<Update>}
   */
  post(action, body) {
    return request("POST", `${this.#path}/${action}`, { ...this.#access, body });
  }

  /**
   * @param {Schemas["AutoRequest"]} auto
   * @returns {Promise<Update>}
   */
  setAuto(auto) {
    return request("PATCH", `${this.#path}/seat`, { ...this.#access, body: { auto } });
  }

  /** @returns {Promise<Advice>} */
  hint() {
    return request("GET", `${this.#path}/hint`, this.#access);
  }

  /** @returns {Promise<Analysis>} */
  analysis() {
    return request("GET", `${this.#path}/analysis`, this.#access);
  }
}
