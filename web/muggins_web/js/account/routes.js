// The API's routes for accounts. Someone is waiting at a form, so a limit is told and not waited out.

import { request } from "../api.js";
import { OWN_KEY } from "./stored.js";

const MOST_LISTED = 50;
const own = { token: OWN_KEY, isVital: false };

/** @type {[RegExp, string][]} Each browser also claims to be those after it. */
const BROWSERS = [
  [/Edg/, "Edge"],
  [/Firefox|FxiOS/, "Firefox"],
  [/Chrom|CriOS/, "Chrome"],
  [/Safari/, "Safari"],
];
/** @type {[RegExp, string][]} */
const SYSTEMS = [
  [/iPhone/, "iPhone"],
  [/iPad/, "iPad"],
  [/Android/, "Android"],
  [/CrOS/, "Chromebook"],
  [/Windows/, "Windows"],
  [/Mac/, navigator.maxTouchPoints ? "iPad" : "Mac"],
  [/Linux/, "Linux"],
];

/** @param {[RegExp, string][]} signs */
const recognised = (signs) => signs.find(([sign]) => sign.test(navigator.userAgent))?.[1];
const device = [recognised(BROWSERS) ?? "A browser", recognised(SYSTEMS) ?? []].flat().join(" on ");

/** @type {(body: Schemas["RegisterRequest"], signal?: AbortSignal) => Promise<Schemas["PlayerKey"]>} */
export const register = (body, signal) =>
  request("POST", "players", { body: { ...body, device }, signal });

/** @type {(body: Schemas["SignInRequest"]) => Promise<Schemas["PlayerKey"]>} */
export const signIn = (body) => request("POST", "keys", { body: { ...body, device } });

/** @type {(key: string, signal?: AbortSignal) => Promise<Schemas["Account"]>} */
export const readAccount = (token, signal) => request("GET", "me", { ...own, token, signal });

/** @type {(body: Schemas["AccountChangeRequest"], signal?: AbortSignal, key?: string) => Promise<Schemas["Account"]>} */
export const changeAccount = (body, signal, token = OWN_KEY) =>
  request("PATCH", "me", { ...own, token, body, signal });

/** @type {(key: string, body: Schemas["ProofRequest"]) => Promise<null>} */
export const eraseAccount = (token, body) => request("DELETE", "me", { ...own, token, body });

/** @type {(body: Schemas["LinkRequest"]) => Promise<Schemas["DeviceLink"]>} */
export const createLink = (body) => request("POST", "me/link", { ...own, body });

/** @type {(key?: string) => Promise<Schemas["AccountKeys"]>} */
export const listDevices = (token = OWN_KEY) => request("GET", "me/keys", { ...own, token });

/** @type {(id: string, key?: string) => Promise<null>} */
export const endKey = (id, token = OWN_KEY) =>
  request("DELETE", `me/keys/${encodeURIComponent(id)}`, { ...own, token });

/** @type {(status: "joining" | "playing", signal?: AbortSignal) => Promise<Schemas["Games"]>} */
export const listGames = (status, signal) =>
  request("GET", `me/games?status=${status}&limit=${MOST_LISTED}`, { ...own, signal });

/** @type {(signal?: AbortSignal) => Promise<Schemas["Tournaments"]>} */
export const listTournaments = (signal) =>
  request("GET", `me/tournaments?limit=${MOST_LISTED}`, { ...own, signal });

/** @type {(most: number, signal: AbortSignal) => Promise<Schemas["Clubs"]>} */
export const listClubs = (most, signal) =>
  request("GET", `clubs?limit=${most}`, { ...own, signal });
