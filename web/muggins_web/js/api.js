// Calls to the Muggins API. A request is repeated until it is answered, and acts only once.

import { account, OWN_KEY, updateAccount } from "./account/stored.js";
import { readStream } from "./stream.js";

const LONGEST_PAUSE = 5000;
const TIMEOUT = 15000;
const NO_DATABASE = 501;

export class Problem extends Error {
  /** @param {Pick<Schemas["Problem"], "code" | "detail" | "errors" | "club_ids">} document */
  constructor(document) {
    super(document.detail);
    this.code = document.code;
    this.field = document.errors?.[0]?.field ?? "";
    this.reason = document.errors?.[0]?.message ?? "";
    this.clubIds = document.club_ids ?? [];
  }
}

const keyEnded = () => new Problem({ code: "key_ended", detail: "This device is signed out" });

/** @param {string} [token] */
const credentialFor = (token) => (token === OWN_KEY ? account()?.key : token);

/** Fires "lost" and "restored". */
export const connection = new EventTarget();

/** Random text. Unlike `crypto.randomUUID`, this works on plain HTTP, as on a home network. */
export function randomText() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @typedef {object} Options
 * @property {string} [token] Or a key, or `OWN_KEY`.
 * @property {object} [body]
 * @property {AbortSignal} [signal]
 * @property {boolean} [isVital] Whether the table is of no use until it is answered. With a
 *   credential it is, unless this is false.
 * @property {boolean} [keepalive] Whether it must be sent even though the page is closing.
 * @property {number} [wait] The seconds for which the service may hold the request.
 */

/**
 * @param {string} method
 * @param {string} path
 * @param {Options} [options]
 * @returns {Promise<any>}
 */
export async function request(method, path, options = {}) {
  const { token, body, signal, keepalive, isVital = Boolean(token), wait = 0 } = options;
  const credential = credentialFor(token);
  if (token && !credential) throw keyEnded();
  const headers = new Headers();
  if (credential) headers.set("Authorization", `Bearer ${credential}`);
  if (method !== "GET") headers.set("Idempotency-Key", randomText());
  // What a seat sends is repeated through any passing trouble, which mustn't cost it the game.
  const passing = isVital ? [408, 429, ...(method === "GET" ? [500] : [])] : [408];

  for (let pause = 250; ; pause = Math.min(2 * pause, LONGEST_PAUSE)) {
    signal?.throwIfAborted();
    const init = { method, headers, body: JSON.stringify(body), signal, keepalive };
    // A browser has six connections to a host for all its tabs, so a hidden one holds none. And
    // after trouble, a prompt answer is what shows that the service is back.
    const seconds = document.hidden || !isConnected ? 0 : wait;
    const url = `v1/${path}${seconds ? `&wait=${seconds}` : ""}`;
    const answer = await answerTo(url, init, seconds, passing);
    signal?.throwIfAborted();
    if (!answer && seconds && document.hidden) continue;
    noteConnection(Boolean(answer));
    if (answer?.ok) return answer.json;
    if (answer?.json.code === "unauthorized" && credential && credential === account()?.key) {
      await checkKey(credential, path, signal);
    }
    if (answer) throw new Problem(answer.json);
    await untilWorthRetrying(pause);
  }
}

/**
 * Other routes have other reasons for a 401, so only the account's own says that a key has ended.
 * @param {string} key
 * @param {string} refusedAt
 * @param {AbortSignal} [signal]
 */
async function checkKey(key, refusedAt, signal) {
  if (refusedAt !== "me") return request("GET", "me", { token: key, signal });
  updateAccount(key, { isEnded: true });
  throw keyEnded();
}

/**
 * Null if it is worth asking again.
 * @param {string} url
 * @param {RequestInit} init
 * @param {number} wait
 * @param {number[]} passing
 */
async function answerTo(url, init, wait, passing) {
  const attempt = new AbortController();
  const giveUp = () => attempt.abort();
  const timer = setTimeout(giveUp, TIMEOUT + 1000 * wait);
  init.signal?.addEventListener("abort", giveUp);
  if (wait) document.addEventListener("visibilitychange", giveUp);
  try {
    const response = await fetch(url, { ...init, signal: attempt.signal });
    if (passing.includes(response.status) || response.status > NO_DATABASE) return null;
    const isEmpty = [202, 204].includes(response.status);
    return { ok: response.ok, json: isEmpty ? null : await response.json() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
    init.signal?.removeEventListener("abort", giveUp);
    document.removeEventListener("visibilitychange", giveUp);
  }
}

let isConnected = true;

/** @param {boolean} wasAnswered */
function noteConnection(wasAnswered) {
  if (wasAnswered === isConnected) return;
  isConnected = wasAnswered;
  connection.dispatchEvent(new Event(wasAnswered ? "restored" : "lost"));
}

/**
 * When one request gets through, all the others that are waiting try again with it.
 * @param {number} pause
 */
async function untilWorthRetrying(pause) {
  const waiting = new AbortController();
  await new Promise((retry) => {
    setTimeout(retry, pause);
    connection.addEventListener("restored", retry, { signal: waiting.signal });
    addEventListener("online", retry, { signal: waiting.signal });
  });
  waiting.abort();
}

/** @type {(body: Schemas["CreateGameRequest"], key?: string) => Promise<Schemas["CreatedGame"]>} */
export const createGame = (body, token) =>
  request("POST", "games", { body, token, isVital: false });

/** @type {(body: Schemas["JoinRequest"], key?: string) => Promise<Schemas["JoinedGame"]>} */
export const joinGame = (body, token) => request("POST", "join", { body, token, isVital: false });

/** @type {() => Promise<Schemas["Bots"]>} */
export const listBots = () => request("GET", "bots", { isVital: true });

/**
 * Games go on while the database is away, so this is not repeated, nor taken for a lost connection.
 * @returns {Promise<Schemas["PlayerList"] | null>}
 */
export async function listOnlineBots() {
  const answer = await answerTo("v1/players?kind=bot&online=true&limit=50", {}, 0, []);
  return answer?.ok ? answer.json : null;
}

/** @type {() => Promise<Schemas["ServiceInfo"]>} */
export const describeService = () => request("GET", "service", { isVital: true });

/** @type {(body: Schemas["CreateTournamentRequest"], key?: string) => Promise<Schemas["CreatedTournament"]>} */
export const createTournament = (body, token) =>
  request("POST", "tournaments", { body, token, isVital: false });

/** @type {(transcript: string, signal: AbortSignal) => Promise<Schemas["TranscriptAnalysis"]>} */
export const analyseTranscript = (transcript, signal) =>
  request("POST", "analysis", { body: { transcript }, signal });

/** @type {(hand: string, dealer: boolean, signal: AbortSignal) => Promise<Advice>} */
export const adviseDiscard = (hand, dealer, signal) =>
  request("POST", "advice/discard", { body: { hand, dealer }, signal });

/** @type {(code: string) => Promise<Schemas["Code"]>} */
export const lookUpCode = (code) => request("GET", `codes/${encodeURIComponent(code)}`);

/**
 * @template {"records" | "history" | "standings"} List
 * @param {List} list
 * @param {string[][]} query
 * @param {AbortSignal} signal
 * @returns {Promise<{records: Schemas["Record"], history: Schemas["History"], standings: Schemas["Standings"]}[List]>}
 */
export function readResults(list, query, signal) {
  const options = { token: account()?.key, signal, isVital: false };
  return request("GET", `${list}?${new URLSearchParams(query)}`, options);
}

/**
 * @typedef {object} Moves
 * @property {Schemas["CutRequest"]} cut
 * @property {Schemas["DiscardRequest"]} discard
 * @property {Schemas["PlayRequest"]} play
 * @property {Schemas["MoveRequest"]} go
 * @property {Schemas["ClaimRequest"]} claim
 * @property {Schemas["ClaimRequest"]} muggins
 * @property {Schemas["DoneRequest"]} done
 * @property {Schemas["LeaveRequest"]} leave
 * @property {Schemas["AcceptRequest"]} accept
 * @property {object} decline
 * @property {object} rematch
 * @property {object} offer_rematch
 * @property {object} replace_away
 * @property {object} call_off
 * @property {Schemas["ReturnRequest"]} return
 * @property {Schemas["SayRequest"]} say
 * @property {Schemas["MuteRequest"]} mute
 */

/** The routes of one game, as one seat or, with no token, as a spectator. */
export class Seat {
  #path;
  #access;

  /**
   * @param {string} gameId
   * @param {string} token
   * @param {AbortSignal} [signal] Ends every request, when the player leaves the game.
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
    return request("GET", `${this.#path}/events?after=${after}`, { ...this.#access, wait });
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

  /** @returns {Promise<Update>} */
  stopCounting() {
    const body = { auto: { count: false } };
    return request("PATCH", `${this.#path}/seat`, { ...this.#access, body });
  }

  /**
   * @param {number} seat
   * @param {Schemas["FillSeatRequest"]} body
   */
  fill(seat, body) {
    return request("PUT", `${this.#path}/seats/${seat}`, { ...this.#access, body });
  }

  /** @returns {Promise<Replay>} */
  replay() {
    return request("GET", `${this.#path}/replay`, this.#access);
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

/** The routes of one tournament, as an entrant, the organiser or, with no token, anyone. */
export class TournamentRoutes {
  #path;
  #access;

  /**
   * @param {string} id
   * @param {string} [token]
   * @param {AbortSignal} [signal]
   */
  constructor(id, token, signal) {
    this.#path = `tournaments/${encodeURIComponent(id)}`;
    this.#access = { token, signal };
  }

  /** @returns {Promise<Tournament>} */
  view() {
    return request("GET", this.#path, { ...this.#access, isVital: true });
  }

  /** @returns {Promise<Tournament>} Without its entrants, pairings and standings. */
  summary() {
    return request("GET", `${this.#path}?omit=lists`, this.#access);
  }

  /** @param {(tournament: Tournament) => void} hear */
  stream(hear) {
    const { token, signal } = this.#access;
    return readStream(`v1/${this.#path}/stream`, { token: credentialFor(token), signal }, hear);
  }

  /**
   * @param {Schemas["EnterRequest"]} body
   * @returns {Promise<Schemas["EnteredTournament"]>}
   */
  join(body) {
    return request("POST", `${this.#path}/join`, { ...this.#access, body, isVital: false });
  }

  /**
   * @param {Schemas["AcceptEntryRequest"]} body
   * @returns {Promise<Schemas["EnteredTournament"]>}
   */
  accept(body) {
    return request("POST", `${this.#path}/accept`, { ...this.#access, body });
  }

  /** @param {Schemas["EntrantRequest"]} body */
  add(body) {
    return request("POST", `${this.#path}/entrants`, { ...this.#access, body, isVital: false });
  }

  /** @param {Schemas["ApproveRequest"]} body */
  approve(body) {
    return request("POST", `${this.#path}/approve`, { ...this.#access, body, isVital: false });
  }

  /** @param {Schemas["TournamentChangeRequest"]} body */
  change(body) {
    return request("PATCH", this.#path, { ...this.#access, body, isVital: false });
  }

  /**
   * @param {number} pairing
   * @param {Schemas["PairingResultRequest"]} body
   */
  putResult(pairing, body) {
    return request("PUT", `${this.#path}/pairings/${pairing}/result`, { ...this.#access, body });
  }

  /**
   * @param {number} pairing
   * @param {number} game
   */
  voidResult(pairing, game) {
    return request("DELETE", `${this.#path}/pairings/${pairing}/result?game=${game}`, this.#access);
  }

  /** @param {Schemas["StartRequest"]} body */
  start(body) {
    return request("POST", `${this.#path}/start`, { ...this.#access, body });
  }

  /** @param {Schemas["WithdrawRequest"]} body */
  withdraw(body) {
    return request("POST", `${this.#path}/withdraw`, { ...this.#access, body });
  }

  delete() {
    return request("DELETE", this.#path, this.#access);
  }
}
