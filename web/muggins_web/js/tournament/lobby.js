// The code, and who has entered. After the start, it is the organiser's list of players.

import { buttonTo, byId, html, redraw, setText } from "../dom.js";
import { isLocalOnly, offerLink } from "../sharing.js";
import { listed } from "../words.js";
import { act } from "./acting.js";
import { entrantName, entrantTag } from "./names.js";
import { takeOut } from "./organiser.js";
import { thoseWho } from "./progress.js";
import { entrantCount, inThrees } from "./wording.js";

/**
 * @param {Tournament} tournament
 * @param {boolean} isOrganiser
 */
export function drawLobby(tournament, isOrganiser) {
  const { id, code, entrants, you, status } = tournament;
  const isWanted = isOrganiser || status === "entering";
  byId("way-in").hidden = !(code && isWanted);
  byId("field").hidden = !isWanted;
  redraw("tournament-code", code, () => inThrees(code).map((each) => html("span", {}, each)));
  setText("tournament-address", location.host + location.pathname.replace(/\/$/, ""));
  offerLink("tournament-link", "share-tournament", `#tournament/${id}`);
  byId("tournament-local").hidden = !(isLocalOnly && isOrganiser);

  const size = thoseWho(tournament, "entered").length;
  setText("field-size", entrantCount(tournament, size) + (size ? "" : " yet"));
  // A bot's account leaves no other sign that it declined.
  const absent = thoseWho(tournament, "withdrawn")
    .filter((x) => entrants[x]?.kind === "bot" && !entrants[x]?.bot && !entrants[x]?.approvable)
    .map((number) => entrantName(tournament, number));
  setText("absent", absent.length ? `${listed(absent)} won’t be playing.` : "");

  // Anyone can ask to enter, under any name, so the room sees only those who are approved.
  const shown = [
    ...thoseWho(tournament, "pending").filter((x) => isOrganiser || x === you?.entrant),
    ...[...entrants.keys()].filter((x) => /entered|invited/.test(entrants[x]?.status ?? "")),
    ...thoseWho(tournament, "withdrawn").filter((x) => isOrganiser && entrants[x]?.approvable),
  ];
  redraw("entrants", [id, status, entrants, you?.entrant, isOrganiser], () =>
    (isWanted ? shown : []).map((number) => lineOf(tournament, number, isOrganiser)),
  );
}

/**
 * @param {Tournament} tournament
 * @param {number} entrant
 * @param {boolean} isOrganiser
 */
function lineOf(tournament, entrant, isOrganiser) {
  const { status = "entered", approvable } = tournament.entrants[entrant] ?? {};
  const invited = tournament.partners ? "partner to come" : "invited";
  const pending = isOrganiser ? "" : "to be approved";
  const note = { entered: "", invited, pending, withdrawn: "removed" }[status];
  const about = note ? html("small", {}, note) : "";
  const line = html("li", { class: status }, entrantTag(tournament, entrant), about);
  if (!isOrganiser) return line;

  /** @type {(verb: string, deed: () => void) => HTMLElement} */
  const control = (verb, deed) =>
    buttonTo({ "aria-label": `${verb} ${entrantName(tournament, entrant)}` }, deed, verb);
  const approve = () => act(tournament.id, (routes) => routes.approve({ entrant }));
  const refuse = () => act(tournament.id, (routes) => routes.withdraw({ entrant }));
  if (approvable) line.append(control(status === "pending" ? "Approve" : "Let in", approve));
  if (status === "pending") line.append(control("Refuse", refuse));
  else if (status !== "withdrawn")
    line.append(control("Remove", () => takeOut(tournament, entrant)));
  return line;
}
