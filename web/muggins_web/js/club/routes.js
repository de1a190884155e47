// The API's routes for a club. Someone is waiting at the page, so a limit is told and not waited out.

import { ownKey } from "../account/stored.js";
import { request } from "../api.js";

const PAGE = "25";
const LARGEST_PAGE = "100";

/** @typedef {Record<string, string>} Query */
/**
 * @template Item
 * @typedef {{items: Item[], next_cursor: string | null}} Page
 */

/**
 * @template Item
 * @param {(query: Query) => Promise<Page<Item>>} read
 */
async function everyItem(read) {
  let page = await read({ limit: LARGEST_PAGE });
  const items = [...page.items];
  while (page.next_cursor) {
    page = await read({ limit: LARGEST_PAGE, cursor: page.next_cursor });
    items.push(...page.items);
  }
  return items;
}

/** @type {(signal: AbortSignal) => Promise<Schemas["Club"][]>} */
export const ownClubs = (signal) =>
  everyItem((query) =>
    request("GET", `clubs?${new URLSearchParams(query)}`, {
      token: ownKey(),
      signal,
      isVital: false,
    }),
  );

/** @type {(method: string, path: string, body?: object) => Promise<any>} */
const change = (method, path, body) =>
  request(method, path, { token: ownKey(), body, isVital: false });

/** @type {(body: Schemas["EnterResultRequest"]) => Promise<Schemas["HistoryRow"]>} */
export const enterResult = (body) => change("POST", "results", body);

/** @type {(id: string, body: Schemas["AmendResultRequest"]) => Promise<Schemas["HistoryRow"]>} */
export const amendResult = (id, body) => change("PATCH", `results/${id}`, body);

/** @type {(id: string) => Promise<null>} */
export const voidResult = (id) => change("DELETE", `results/${id}`);

/** @param {string} address */
export const isReadLink = (address) => address.startsWith("read_");

export class ClubRoutes {
  #path;

  /**
   * @param {string} address The club's id, or its read-only link.
   * @param {AbortSignal} signal Ends any reading when the page is left. A change is seen through.
   */
  constructor(address, signal) {
    this.address = address;
    this.signal = signal;
    // A link needs no key, and must work in a browser whose key has ended.
    this.token = isReadLink(address) ? undefined : ownKey();
    this.#path = `clubs/${address}`;
  }

  /** @type {(path: string, query?: Query) => Promise<any>} */
  #read(path, query) {
    const search = query ? `?${new URLSearchParams({ limit: PAGE, ...query })}` : "";
    return request("GET", path + search, {
      token: this.token,
      signal: this.signal,
      isVital: false,
    });
  }

  /** @returns {Promise<Schemas["Club"]>} */
  club() {
    return this.#read(this.#path);
  }

  /** @type {(query: Query) => Promise<Schemas["Standings"]>} */
  standings(query) {
    return this.#read("standings", { club: this.address, ...query });
  }

  /** @type {(query: Query) => Promise<Schemas["History"]>} */
  results(query) {
    return this.#read("history", { club: this.address, ...query });
  }

  /** @type {(query: Query) => Promise<Schemas["Corrections"]>} */
  corrections(query) {
    return this.#read(`${this.#path}/corrections`, query);
  }

  /** @type {(query: Query) => Promise<Schemas["Tournaments"]>} */
  evenings(query) {
    return this.#read(`${this.#path}/tournaments`, query);
  }

  /** @returns {Promise<Schemas["Member"][]>} */
  members() {
    return everyItem((query) => this.#read(`${this.#path}/members`, query));
  }

  /** @type {(published: boolean) => Promise<Schemas["Club"]>} */
  publish(published) {
    return change("PATCH", this.#path, { published });
  }

  /** @type {(id: string, role: "helper" | "member") => Promise<Schemas["Member"]>} */
  setRole(id, role) {
    return change("PATCH", `${this.#path}/members/${id}`, { role });
  }

  /** @type {(id: string) => Promise<null>} */
  remove(id) {
    return change("DELETE", `${this.#path}/members/${id}`);
  }

  /** @type {(id: string, into: string) => Promise<Schemas["Member"]>} */
  merge(id, into) {
    return change("POST", `${this.#path}/members/${id}/merge`, { into });
  }
}
