// The tournament's own screen, as an entrant, the organiser, an onlooker or a television sees it.

import { account } from "../account/stored.js";
import { byId, byIdAs, html, setText } from "../dom.js";
import { isAway } from "../service.js";
import { isolated, plainName } from "../words.js";
import { drawAdmission, resetAdmission } from "./admission.js";
import { bracketOf } from "./bracket.js";
import { awaitsPartner, drawDoor } from "./door.js";
import { entryFor } from "./entries.js";
import { drawLobby } from "./lobby.js";
import { entrantTag } from "./names.js";
import { arePlayersShown, drawDesk, resetDesk } from "./organiser.js";
import { mayPlayAgain } from "./progress.js";
import { drawReporting } from "./reporting.js";
import { drawRounds, followThePlay } from "./rounds.js";
import { drawSheets } from "./sheets.js";
import { isSplit, playingNow, standingsOf, yourCard } from "./standings.js";
import { drawStart } from "./starting.js";
import { fitToScreen, isTelevision } from "./television.js";
import { inThrees, termsOf, yourGame, yourPlace, yourWait } from "./wording.js";

/**
 * @typedef {object} Role
 * @property {boolean} isOrganiser
 * @property {boolean} isWatching
 * @property {"" | "begun" | "opening" | "ready"} game How it is with the player's game, if any.
 * @property {boolean} hasSoloGame Whether one against the computer is unfinished.
 */

/** Nothing shows until it is next drawn, and then nothing of an earlier visit. */
export function resetTournament() {
  byId("tournament").classList.add("loading");
  setText("tournament-error", "");
  resetAdmission();
  resetDesk();
  followThePlay();
}

/**
 * @param {Tournament} tournament
 * @param {Role} role
 */
export function drawTournament(tournament, role) {
  const { name, status, winner, code } = tournament;
  const { isOrganiser, isWatching } = role;
  byId("tournament").classList.remove("loading");
  setText("tournament-name", plainName(name));
  const late = isWatching && code && status === "playing" ? inThrees(code).join(" ") : "";
  setText("tournament-terms", termsOf(tournament) + (late && ` · To enter: ${late}`));
  byId("champion").replaceChildren(
    ...(winner === null ? [] : [html("small", {}, "Winner"), entrantTag(tournament, winner)]),
  );
  const hasDoor = drawDoor(tournament, role);
  const news = isWatching ? "" : newsFor(tournament, role, hasDoor);
  setText("tournament-news", news);
  byId("your-part").classList.toggle("told", Boolean(news));
  byId("play-now").hidden = !role.game;
  setText("play-now", role.game === "begun" ? "Back to your game" : "Play now");
  drawReporting(tournament);

  drawDesk(tournament, isOrganiser, () => drawTournament(tournament, role));
  const isAtDesk = isOrganiser && status === "playing" && arePlayersShown();
  byId("lobby").hidden = !(status === "entering" || hasDoor || isAtDesk);
  drawLobby(tournament, isOrganiser);
  drawAdmission(tournament, isOrganiser);
  drawStart(tournament, isOrganiser);
  drawPlay(tournament, isOrganiser);
  drawSheets(tournament);
  drawFooter(tournament, isOrganiser);
  fitToScreen(tournament.partners);
}

/**
 * @param {Tournament} tournament
 * @param {boolean} isOrganiser
 */
function drawPlay(tournament, isOrganiser) {
  const isEntering = tournament.status === "entering";
  const isEvening = tournament.format === "round_robin" && !isEntering;
  byId("boards").hidden = isEntering;
  drawRounds(tournament, isOrganiser, isTelevision());
  byId("rankings").replaceChildren(
    bracketOf(tournament, isTelevision()),
    isEvening ? standingsOf(tournament, isTelevision()) : "",
    html(
      "div",
      { class: "beside" },
      yourCard(tournament),
      isSplit(tournament, isTelevision()) ? "" : playingNow(tournament),
    ),
  );
}

/**
 * @param {Tournament} tournament
 * @param {boolean} isOrganiser
 */
function drawFooter(tournament, isOrganiser) {
  const { id, you, play, code, room_code: roomCode, club, club_id: clubId } = tournament;
  const isWaiting = you?.status === "pending" || awaitsPartner(tournament);
  byId("withdraw").hidden =
    !(mayPlayAgain(tournament) || isWaiting) || Boolean(entryFor(id).onlyReports);
  const uses = play === "boards" ? "a television, and for players to report" : "a television";
  const isShownAbove = code && tournament.status === "entering";
  byId("room-code").hidden = !roomCode || Boolean(isShownAbove);
  setText("room-code", `The code for ${uses}: ${inThrees(roomCode).join("\u00a0")}`);
  byIdAs("watch-link", HTMLAnchorElement).href = `#watch/${id}`;
  const toClub = byIdAs("tournament-club", HTMLAnchorElement);
  toClub.hidden = !clubId || !(isOrganiser || account() || !isAway());
  toClub.href = `#club/${clubId}`;
  setText("tournament-club", `The club’s page: ${isolated(club ?? "")}`);
}

/**
 * @param {Tournament} tournament
 * @param {Role} role
 * @param {boolean} hasDoor
 */
function newsFor(tournament, { isOrganiser, game, hasSoloGame }, hasDoor) {
  const { you, status, entrants, code } = tournament;
  const kept = hasSoloGame ? " Your game against the computer will be kept, in the menu." : "";
  if (game)
    return `${yourGame(tournament)}${game === "opening" ? " It opens in a moment." : ""}${kept}`;
  if (awaitsPartner(tournament)) {
    const partner = isolated(entrants[you?.entrant ?? -1]?.names[1] ?? "");
    return `You are in once ${partner} has joined, with the code and under that name.`;
  }
  if (you?.status === "invited") return "You are invited to this tournament.";
  if (isOrganiser && status === "entering") return "";
  if (you?.status) return `${yourPlace(tournament)} ${yourWait(tournament)}`.trim();
  if (isOrganiser || hasDoor || status === "finished") return "";
  if (code) return "This tournament isn’t open to guests, but you can follow it here.";
  return `${status === "playing" ? "It is too late to enter" : "Entries are closed"}, but you can follow the play here.`;
}
