// A club's own screen: arriving at it by its address, and leaving it.

import { account, accountNews } from "../account/stored.js";
import { byId, html, showScreen } from "../dom.js";
import { hasDatabase, isAway, untilServiceIsKnown } from "../service.js";
import { plainName } from "../words.js";
import { accountButton, clubChoices } from "./choosing.js";
import { attempt, notices, tell } from "./notices.js";
import { clubParts } from "./parts.js";
import { ClubRoutes, isReadLink, ownClubs } from "./routes.js";

// In place of an id: the list, even for someone who has only one club.
const ALL = "all";
const SIGN_IN = "Sign in to see this club, or ask its secretary for the read-only link.";

const title = html("h2", { id: "club-title", tabindex: -1 });
const body = html("div", { class: "stack-of" });
const toAll = html("a", { id: "all-clubs", href: `#club/${ALL}` }, "Your clubs");
let standUp = () => {};
let showing = new AbortController();
let shownTo = "";

const reader = () => `${account()?.key} ${account()?.kind}`;

/**
 * The id or read-only link in an address: "" for the reader's own clubs, or null if it isn't a club's.
 * @param {string} hash
 */
export const clubIn = (hash) => {
  const found = /^#club(?:\/(\w*))?$/.exec(hash);
  return found ? (found[1] ?? "") : null;
};

/** @param {{standUp: () => void, toMenu: () => void}} doors */
export function setUpClub(doors) {
  standUp = doors.standUp;
  const screen = byId("club");
  const leave = html("button", { id: "leave-club", type: "button" }, "Back to the menu");
  leave.addEventListener("click", doors.toMenu);
  screen.append(title, notices.element, body, html("footer", { class: "ways" }, toAll, leave));

  // With no database the button may have gone already.
  document.getElementById("open-club")?.addEventListener("click", () => {
    if (byId("sidebar").classList.contains("open")) byId("open-sidebar").click();
    if (location.hash === "#club") showClub("");
    else location.hash = "club";
  });
  // However another screen takes its place, no request or form of the club's is left behind.
  new MutationObserver(() => screen.hidden && showing.abort()).observe(screen, {
    attributeFilter: ["hidden"],
  });
  accountNews.addEventListener("change", () => {
    const address = clubIn(location.hash);
    if (!screen.hidden && address !== null && shownTo !== reader()) showClub(address);
  });
}

/** @param {string} address As `clubIn` gives it. */
export function showClub(address) {
  showing.abort();
  showing = new AbortController();
  shownTo = reader();
  standUp();
  tell();
  title.textContent = "Your club";
  toAll.hidden = true;
  body.replaceChildren();
  showScreen("club");
  byId("club").parentElement?.scrollTo(0, 0);
  title.focus();
  const { signal } = showing;
  notices.unpinOnActivity(signal);
  attempt(async () => {
    await untilServiceIsKnown();
    signal.throwIfAborted();
    if (!hasDatabase())
      body.append(html("p", {}, "This site keeps no results, so it has no clubs."));
    else if (address && address !== ALL) await drawClub(address, signal);
    else await drawChoices(address === ALL, signal);
  });
}

const isStranger = () => isAway() && !account();

/**
 * @param {boolean} isListWanted
 * @param {AbortSignal} signal
 */
async function drawChoices(isListWanted, signal) {
  const clubs = isStranger() ? [] : await ownClubs(signal);
  const [only] = clubs;
  if (only && clubs.length === 1 && !isListWanted) {
    history.replaceState(null, "", `#club/${only.id}`);
    return drawClub(only.id, signal);
  }
  title.textContent = clubs.length ? "Your clubs" : "Begin a club";
  body.append(...clubChoices(clubs, signal));
}

/**
 * @param {string} address
 * @param {AbortSignal} signal
 */
async function drawClub(address, signal) {
  toAll.hidden = isReadLink(address);
  if (isStranger() && !isReadLink(address)) {
    return body.append(html("p", {}, SIGN_IN), accountButton());
  }
  const routes = new ClubRoutes(address, signal);
  const club = await routes.club();
  title.replaceChildren(html("bdi", {}, plainName(club.name)));
  body.append(...clubParts(club, routes));
}
