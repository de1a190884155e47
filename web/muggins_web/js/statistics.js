// Game statistics: a name's record, means and recent games, and the family's standings.

import { account } from "./account/stored.js";
import { Problem } from "./api.js";
import { byId, byIdAs, html, tableOf, tilesOf } from "./dom.js";
import { noticesFor } from "./notices.js";
import { inWords } from "./problems.js";
import { folded, resultsOf } from "./records.js";
import { prefer, preferences } from "./saved.js";
import { isAway } from "./service.js";
import { saveGames } from "./transcripts.js";
import { isolated, listed } from "./words.js";

const MOST_FAMILY_NAMES = 5;
const TYPING_PAUSE = 500;
const NONE_YET =
  "Your statistics begin with the next game that you start or join. If you have an account, sign in to see its games.";
/** @type {Record<string, string>} Where the scores don't say who won. */
const ENDINGS = {
  resigned: "by resignation",
  timeout: "on time",
  forfeit: "by forfeit",
  abandoned: "by forfeit",
  withdrawn: "by a withdrawal",
};
const nameBox = byIdAs("whose-statistics", HTMLInputElement);
const clubsBox = byIdAs("family-names", HTMLTextAreaElement);
const notices = noticesFor("statistics", inWords);

/** @type {View | undefined} */
let game;
let reading = new AbortController();
let typing = 0;

byId("statistics").addEventListener("input", () => {
  prefer({ club: clubsBox.value });
  clearTimeout(typing);
  typing = setTimeout(read, TYPING_PAUSE);
});
byId("statistics").addEventListener("close", () => reading.abort());

/**
 * @param {string} name Whose to show, unless the player is seated in `view`.
 * @param {View} [view]
 */
export function showStatistics(name, view) {
  game = view;
  nameBox.value = (isAway() ? account()?.name : undefined) ?? ownSeat()?.name ?? name;
  // Away from home, a name alone has no results to look up.
  for (const part of ["any-name", "old-families"]) byId(part).hidden = isAway();
  clubsBox.value = preferences.club;
  byIdAs("statistics", HTMLDialogElement).showModal();
  read();
}

const ownSeat = () => game?.seats[game.you?.seat ?? 0];

/** @type {(name: string, isHouseBot: boolean) => string} A person may be called Novice too. */
const marked = (name, isHouseBot) => isolated(name) + (isHouseBot ? " (computer)" : "");

/** @param {(Node | string)[]} content */
const show = (...content) => byId("record").replaceChildren(...content);

async function read() {
  reading.abort();
  reading = new AbortController();
  byId("own-download").replaceChildren();
  const name = nameBox.value.trim();
  if (isAway() && !account() && !ownSeat()?.verified) return show(html("p", {}, NONE_YET));
  if (!name) return show(html("p", {}, "Type a name to see its games."));
  const isSeated = folded(name) === folded(ownSeat()?.name ?? "");
  const clubs = clubsBox.value.split("\n").filter((line) => line.trim());
  const person = {
    name,
    verified: isSeated && Boolean(ownSeat()?.verified),
    clubs: [...clubs.slice(0, MOST_FAMILY_NAMES), ...(game?.club ? [game.club] : [])],
  };
  // The guests of an app's private game are the app's, and only it can read their results.
  const elsewhere =
    game?.app && !game.public && `${isolated(game.app)} keeps this game’s statistics.`;
  show(html("p", { class: "aside" }, "Looking…"));
  try {
    const { rivals, games, family, histories } = await resultsOf(person, reading.signal);
    const own = family.find((line) => folded(line.name) === folded(name));
    const isNew = !rivals.length && !games.length;
    const unknown = `No finished games are kept under the name ${isolated(name)}.`;
    show(
      elsewhere ? html("p", {}, elsewhere) : "",
      isNew ? html("p", {}, isAway() ? "You have no finished games yet." : unknown) : "",
      own ? meansOf(own) : "",
      rivals.length ? recordOf(name, rivals) : "",
      games.length ? recentGames(games) : "",
      family.length > 1 ? standingsOf(family) : "",
    );
    if (histories.length) offerDownload(name, histories);
  } catch (error) {
    if (error instanceof Problem && error.code === "unauthorized") show(html("p", {}, NONE_YET));
    else if (error instanceof Problem) show(html("p", { class: "error" }, inWords(error)));
    else if (!(error instanceof DOMException)) throw error; // That one is a newer reading.
  }
}

/**
 * @param {string} name
 * @param {string[][][]} histories
 */
function offerDownload(name, histories) {
  const access = { key: account()?.key, signal: reading.signal };
  const attributes = { id: "download-own-games", class: "link" };
  const control = notices.action("Download all games as text", attributes, async () => {
    const isSaved = await saveGames(name, histories, access);
    notices.tell(
      isSaved
        ? "The games are in your downloads."
        : "None of those has cards that are open to you.",
    );
  });
  notices.tell();
  byId("own-download").replaceChildren(control, ...notices.lines);
}

/** @param {Schemas["StandingsRow"]} line */
function meansOf({ hand, crib, pegging }) {
  const means = { "Average hand": hand, "Average crib": crib, "Pegged a deal": pegging };
  const figures = Object.entries(means).map(([what, mean]) => [what, mean?.toFixed(1) ?? "–"]);
  return tilesOf(Object.fromEntries(figures), { id: "means" });
}

/**
 * @param {string} name
 * @param {Schemas["Rivalry"][]} rivals
 */
function recordOf(name, rivals) {
  const rows = rivals.map((rival) => [
    marked(rival.name, Boolean(rival.bot)),
    ...[rival.wins, rival.losses, `${rival.games_won}–${rival.games_lost}`].map(String),
  ]);
  const caption = `${isolated(name)}’s record in games of two`;
  return html(
    "div",
    { id: "rivals" },
    tableOf(caption, ["Against", "Won", "Lost", "With lurches"], rows),
  );
}

/** @param {Schemas["HistoryRow"][]} games */
function recentGames(games) {
  const rows = games.map((game) => {
    const { names, house_bots: bots, seat, scores, winner, reason, finished_at: at } = game;
    const side = (seat ?? 0) % scores.length;
    const players = names.map((name, other) => marked(name, bots.includes(other)));
    const against = players.filter((_, other) => other % scores.length !== side);
    const partner = players.find((_, other) => other % scores.length === side && other !== seat);
    const company = html(
      "span",
      {},
      listed(against),
      partner ? html("small", {}, ` with ${partner} as partner`) : "",
    );
    const figures = [scores[side], ...scores.filter((_, other) => other !== side)].join("–");
    const day = new Date(at).toLocaleDateString("en-GB", { day: "numeric", month: "short" });
    const how = ENDINGS[reason] ?? html("span", { class: "unbroken" }, figures);
    const outcome = winner === null ? "Both lost " : winner === side ? "Won " : "Lost ";
    const isConceded = reason in ENDINGS && game.margin > 0;
    const counted = isConceded ? html("small", {}, ` with a margin of ${game.margin}`) : "";
    return [company, html("span", {}, outcome, how, counted), day];
  });
  return html(
    "div",
    { id: "recent" },
    tableOf("Recent games", ["Against", "Result", "Date"], rows),
  );
}

/** @param {Schemas["StandingsRow"][]} family */
function standingsOf(family) {
  const rows = family.map((line) => [
    isolated(line.name),
    ...[line.games, line.wins, line.game_points].map(String),
  ]);
  return html(
    "div",
    { id: "standings" },
    tableOf("Family standings", ["Player", "Games", "Won", "Points"], rows),
    html("small", {}, "From all their games. A win is 2 points, and a win by 31 or more is 3."),
  );
}
