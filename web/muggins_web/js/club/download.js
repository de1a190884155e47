// Saving a whole list for Excel. A plain link could carry no key, and would stop at one page.

import { account } from "../account/stored.js";
import { Problem } from "../api.js";
import { html } from "../dom.js";
import { plainName } from "../words.js";
import { action, tell } from "./notices.js";

const PATHS = { standings: "standings.csv", results: "history.csv" };
// Reading a page as text drops its own.
const BYTE_ORDER_MARK = "\ufeff";
// A phone may ask where to put the file before it reads it.
const KEPT_FOR = 60000;

/**
 * @param {import("./parts.js").Visit} visit
 * @param {keyof typeof PATHS} list
 */
export function downloadButton({ club, routes, season }, list) {
  return action(`Download the ${list} for Excel`, { id: `download-${list}` }, async () => {
    const { from, to } = season.days;
    const words = [plainName(club.name), list, from && `from ${from}`, to && `to ${to}`];
    const name = `${words.filter(Boolean).join(" ")}.csv`;
    const pages = await readPages(routes, PATHS[list], season.query);
    const file = new Blob([BYTE_ORDER_MARK, ...pages], { type: "text/csv;charset=utf-8" });
    const href = URL.createObjectURL(file);
    html("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEPT_FOR);
    tell(`The ${list} are in your downloads.`);
  });
}

/**
 * Only the first keeps its header.
 * @param {import("./routes.js").ClubRoutes} routes
 * @param {string} path
 * @param {import("./routes.js").Query} dates
 */
async function readPages(routes, path, dates) {
  const pages = [];
  // The link's own path is from the root, which is wrong behind a proxy that adds a prefix.
  /** @type {string | undefined} */
  let search = `?${new URLSearchParams({ club: routes.address, ...dates })}`;
  while (search) {
    const { text, link } = await readPage(routes, `v1/${path}${search}`);
    pages.push(pages.length ? text.slice(text.indexOf("\n") + 1) : text);
    search = link.match(/<[^?>]*(\?[^>]*)>; rel="next"/)?.[1];
  }
  return pages;
}

/**
 * @param {import("./routes.js").ClubRoutes} routes
 * @param {string} url
 * @returns {Promise<{text: string, link: string}>}
 */
async function readPage({ token, signal }, url) {
  const key = token && account()?.key;
  const headers = new Headers(key ? { Authorization: `Bearer ${key}` } : {});
  let problem = { code: "unreachable", detail: "There was no answer" };
  try {
    const response = await fetch(url, { headers, signal });
    const link = response.headers.get("Link") ?? "";
    if (response.ok) return { text: await response.text(), link };
    problem = await response.json();
  } catch {
    signal.throwIfAborted();
  }
  throw new Problem(problem);
}
