// The form with which someone enters, accepts, or finds the place that is held in their name.

import { greet } from "../account/greeting.js";
import { isRegistered } from "../account/stored.js";
import { button, byId, byIdAs, html, redraw, setText } from "../dom.js";
import { codeIn } from "../invitations.js";
import { prefer, preferences } from "../saved.js";
import { enter, Refusal } from "./entering.js";
import { entryFor } from "./entries.js";

/** @typedef {{code: string, refusal: string}} Attempt One that was made from the menu. */

const [name, partner, code] =
  /** @type {[HTMLInputElement, HTMLInputElement, HTMLInputElement]} */ (
    ["name", "partner", "code"].map((each) => byIdAs(`entrant-${each}`, HTMLInputElement))
  );
let tournamentId = "";

/** @param {(id: string) => void} show */
export function setUpDoor(show) {
  byId("enter").addEventListener("submit", async (event) => {
    event.preventDefault();
    const id = tournamentId;
    prefer({ player: name.value.trim() });
    setText("enter-error", "");
    button("enter-button").disabled = true;
    const typed = {
      name: preferences.player,
      partner: (!partner.disabled && partner.value.trim()) || undefined,
      code: code.disabled ? undefined : codeIn(code.value),
    };
    try {
      if (await enter(id, typed)) show(id);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      setText("enter-error", error.message);
    } finally {
      button("enter-button").disabled = false;
    }
  });
}

/**
 * @param {string} id
 * @param {Attempt} [attempt]
 */
export function openDoor(id, attempt) {
  tournamentId = id;
  [name.value, partner.value, code.value] = [preferences.player, "", attempt?.code ?? ""];
  setText("enter-error", attempt?.refusal ?? "");
  greet();
}

/**
 * Whether the player has entered as half of a pair, and the other half has yet to.
 * @param {Tournament} tournament
 */
export const awaitsPartner = ({ id, you }) =>
  you?.status === "invited" && Boolean(entryFor(id).hasJoined);

/**
 * Says whether there is any way in.
 * @param {Tournament} tournament
 * @param {import("./page.js").Role} role
 */
export function drawDoor(tournament, { isOrganiser, isWatching }) {
  const { you, status, play, partners, rated, entrants } = tournament;
  const isOpen = Boolean(tournament.code) && (!rated || isRegistered());
  const isInvited = you?.status === "invited" && !awaitsPartner(tournament);
  const hasPlace = Boolean(you?.status) && you?.status !== "withdrawn";
  const isOnBoards = play === "boards";
  const isPartnerAwaited = partners && entrants.some((each) => each.status === "invited");
  const mayFind = status !== "finished" && (isOnBoards || isPartnerAwaited);
  // On boards the organiser adds their own name like any other.
  const isAtDesk = isOrganiser && (isOnBoards || status !== "entering");
  const isShown = !isWatching && (isInvited || (!hasPlace && !isAtDesk && (isOpen || mayFind)));
  byId("enter").hidden = !isShown;
  if (!isShown) return false;

  byId("partner-field").hidden = partner.disabled = !partners || !isOpen || isInvited;
  byId("code-field").hidden = code.disabled = isOpen || isInvited;
  const verb = isOrganiser ? "Play too" : isOpen ? "Enter" : "Find my place";
  setText("enter-button", isInvited ? "Accept" : verb);
  byId("enter-button").classList.toggle("primary", !isOrganiser);
  const notes = [
    isOnBoards &&
      "If you are on the list, give your name as it is there, to see your tables and report your scores.",
    !isOnBoards &&
      isPartnerAwaited &&
      "If your partner has entered you, give only your own name, as it is on the list.",
  ];
  setText("enter-note", isInvited ? "" : notes.filter(Boolean).join(""));
  const held = entrants.flatMap((each) =>
    each.status === (isOnBoards ? "entered" : "invited") ? each.names : [],
  );
  redraw("listed-names", held, () => held.map((value) => html("option", { value })));
  return true;
}
