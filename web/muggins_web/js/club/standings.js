// The season's league table.

import { html, tableOf } from "../dom.js";
import { PagedList, refill } from "../lists.js";
import { plainName } from "../words.js";
import { downloadButton } from "./download.js";
import { namesakeWarnings } from "./merging.js";
import { notices } from "./notices.js";

const HEADINGS = ["Player", "Played", "Won", "Points", "Spread", "Plus", "Skunks"];
const SCORING =
  "A win is 2 points, or 3 if it is by 31 or more. Then come wins, spread (holes won by, less holes lost by), and plus (holes won by).";

/** @type {import("./parts.js").Part} */
export function standingsPart(visit) {
  const { club, routes, season } = visit;
  const list = new PagedList(notices, {
    name: "standings",
    read: (query) => routes.standings({ ...season.query, ...query }),
    draw: leagueTable,
    empty: () => (season.isAllTime ? "There are no results yet." : "Nobody played in those dates."),
  });
  const warnings = html("div", { class: "stack-of" });
  const warn = async () => refill(warnings, ...namesakeWarnings(visit, await routes.members()));
  return {
    children: [
      season.element,
      warnings,
      list.element,
      html("p", { class: "aside" }, SCORING),
      downloadButton(visit, "standings"),
    ],
    refresh: () => Promise.all([list.refresh(), club.role === "owner" && warn()]),
  };
}

/** @param {Schemas["StandingsRow"]} line */
const rankOf = (line) => [line.game_points, line.wins, line.spread, line.plus_points].join();

/** @param {Schemas["StandingsRow"][]} lines */
function leagueTable(lines) {
  const ranks = lines.map(rankOf);
  const rows = lines.map((line) => {
    const first = ranks.indexOf(rankOf(line));
    const place = `${first + 1}${ranks[first + 1] === ranks[first] ? "=" : ""}`;
    const name = html("bdi", {}, plainName(line.name));
    const who = html("span", { class: "ranked" }, html("span", {}, `${place} `), name);
    const spread = line.spread > 0 ? `+${line.spread}` : String(line.spread).replace("-", "−");
    const figures = [
      line.games,
      line.wins,
      line.game_points,
      spread,
      line.plus_points,
      line.skunks,
    ];
    return [who, ...figures.map(String)];
  });
  return tableOf("Standings", HEADINGS, rows);
}
