// Saving a whole list for Excel, which the service gives a page at a time, or the games as text.

import { account } from "../account/stored.js";
import { readText, saveFile } from "../files.js";
import { saveGames } from "../transcripts.js";
import { plainName } from "../words.js";
import { action, tell } from "./notices.js";

const PATHS = { standings: "standings.csv", results: "history.csv" };
// Reading a page as text drops its own.
const BYTE_ORDER_MARK = "\ufeff";

/** @param {import("./routes.js").ClubRoutes} routes */
const accessBy = ({ token, signal }) => ({ key: token && account()?.key, signal });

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
    saveFile(name, "text/csv", [BYTE_ORDER_MARK, ...pages]);
    tell(`The ${list} are in your downloads.`);
  });
}

/** @param {import("./parts.js").Visit} visit */
export function gamesButton({ club, routes, runsIt }) {
  return action("Download all games as text", { id: "download-games" }, async () => {
    const isSaved = await saveGames(club.name, [[["club", routes.address]]], accessBy(routes));
    const outcome = isSaved
      ? "The games are in your downloads."
      : "There are none to download. A result that was entered has no cards.";
    tell(runsIt ? outcome : `${outcome} Only public games and your own are open to you.`);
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
    const { text, link } = await readText(path + search, accessBy(routes));
    pages.push(pages.length ? text.slice(text.indexOf("\n") + 1) : text);
    search = link.match(/<[^?>]*(\?[^>]*)>; rel="next"/)?.[1];
  }
  return pages;
}
