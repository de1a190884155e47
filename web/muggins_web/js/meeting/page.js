// The screen for meeting strangers: which of its pages is on show, and keeping its lists fresh.

import { account, accountNews, isRegistered } from "../account/stored.js";
import { byId, html, setText, showScreen } from "../dom.js";
import { hasDatabase, untilServiceIsKnown } from "../service.js";
import { addressOf, meetingIn, PLAY } from "./addresses.js";
import { fillSeekForm, seekForm, setUpSeekForm, stopSeeking } from "./form.js";
import { leaderboard } from "./leaderboard.js";
import { notices } from "./notices.js";
import { profile } from "./profile.js";
import { gamesToWatch, invitations, openTables } from "./tables.js";

const BETWEEN_LOOKS = 10_000;

/**
 * @typedef {import("./form.js").Doors & {openOwn: (game: View) => void, toMenu: () => void}} Doors
 * @typedef {{element: HTMLElement, refresh?: () => Promise<unknown>}} Part
 */

const screen = byId("meeting");
/** @type {Doors} */
let doors;
let showing = new AbortController();

/** @param {Doors} ways */
export async function setUpMeeting(ways) {
  doors = ways;
  setUpSeekForm(doors);
  byId("meeting-pages").after(notices.element);
  byId("leave-meeting").addEventListener("click", doors.toMenu);
  // A seek goes on from page to page, and ends however another screen takes this one's place.
  new MutationObserver(() => {
    if (!screen.hidden) return;
    showing.abort();
    stopSeeking();
  }).observe(screen, { attributeFilter: ["hidden"] });
  accountNews.addEventListener("change", drawLinks);
  await untilServiceIsKnown();
  if (hasDatabase()) return;
  byId("meeting-pages").hidden = true;
  for (const id of ["open-meeting", "meeting-title"]) setText(id, "Watch a game");
}

/** @param {import("./addresses.js").Address} address */
export function showMeeting({ page, subject }) {
  showing.abort();
  showing = new AbortController();
  const { signal } = showing;
  const shown = hasDatabase() ? page : "games";
  const parts = partsOf(shown, subject, signal);
  seekForm.hidden = !["play", "invite"].includes(shown);
  fillSeekForm(shown === "invite" ? subject : "");
  byId("meeting-lists").replaceChildren(...parts.map(({ element }) => element));
  drawLinks();
  notices.tell();
  notices.unpinOnActivity(signal);
  showScreen("meeting");
  screen.parentElement?.scrollTo(0, 0);
  byId("meeting-title").focus();

  const refresh = () => Promise.all(parts.map((part) => part.refresh?.()));
  notices.attempt(refresh);
  if (["player", "leaderboard"].includes(shown)) return;
  // A look that nobody asked for fails in silence.
  const look = () => document.hidden || notices.attempt(refresh, () => {});
  const looking = setInterval(look, BETWEEN_LOOKS);
  signal.addEventListener("abort", () => clearInterval(looking));
}

/** On the terms that were last chosen. */
export function seekAgain() {
  history.replaceState(null, "", PLAY);
  showMeeting({ page: "play", subject: "" });
  seekForm.requestSubmit();
}

/**
 * @param {string} page
 * @param {string} subject
 * @param {AbortSignal} signal
 * @returns {Part[]}
 */
function partsOf(page, subject, signal) {
  if (page === "games") return [gamesToWatch(signal)];
  if (page === "leaderboard") return [leaderboard(signal)];
  if (page === "player") return [profile(subject, signal)];
  const heading = { element: html("h3", {}, "Open tables") };
  return [invitations(doors.openOwn, signal), heading, openTables(signal)];
}

function drawLinks() {
  byId("own-profile").hidden = !isRegistered();
  byId("own-profile").setAttribute("href", addressOf("player", account()?.name ?? ""));
  const here = meetingIn(location.hash)?.page === "invite" ? PLAY : location.hash;
  for (const link of byId("meeting-pages").querySelectorAll("a")) {
    link.setAttribute("aria-current", link.hash === here ? "page" : "false");
  }
}
