// Lists of games: those to watch, those with an open seat, and the player's invitations.

import { isInvited } from "../account/games.js";
import { listGames } from "../account/routes.js";
import { isRegistered } from "../account/stored.js";
import { html } from "../dom.js";
import { entry, listOf, PagedList, refill } from "../lists.js";
import { savedDepartures, savedSeat } from "../saved.js";
import { botTag } from "../seats.js";
import { gameName, listed, nameOf, plainName, ratingText } from "../words.js";
import { addressOf, profileLink } from "./addresses.js";
import { notices } from "./notices.js";
import { readPage } from "./routes.js";

/** @param {AbortSignal} signal */
export const gamesToWatch = (signal) =>
  new PagedList(notices, {
    name: "games",
    read: (query) => readPage("games", query, signal),
    draw: (games) => listOf(games.map(watchEntry)),
    empty: () => "No public game is being played just now.",
  });

/** @param {AbortSignal} signal */
export const openTables = (signal) =>
  new PagedList(notices, {
    name: "tables",
    read: (query) =>
      readPage("lobby", isRegistered() ? query : { ...query, rated: "false" }, signal),
    draw: (games) => listOf(games.map(joinEntry)),
    empty: () => "Nobody has a public table open just now.",
  });

/**
 * @param {(game: View) => void} open
 * @param {AbortSignal} signal
 */
export function invitations(open, signal) {
  const element = html("div", { id: "meeting-invitations", class: "stack-of" });
  /** @param {View} view */
  const invitationEntry = (view) =>
    gameEntry(
      view,
      "",
      notices.action("Open", labelled("Open", view), () => open(view)),
    );
  const refresh = async () => {
    const games = isRegistered() ? (await listGames("joining", signal)).items : [];
    // The service may have yet to hear that they were declined.
    const left = savedDepartures().map(({ gameId }) => gameId);
    const asked = games.filter((view) => isInvited(view) && !left.includes(view.id));
    const list = [html("h3", {}, "You are invited"), listOf(asked.map(invitationEntry))];
    refill(element, ...(asked.length ? list : []));
  };
  return { element, refresh };
}

/** @param {View} view */
function watchEntry(view) {
  const scores = view.sides.map(({ score }) => score).join("–");
  const link = html("a", { href: addressOf("game", view.id), ...labelled("Watch", view) }, "Watch");
  return gameEntry(view, scores, link);
}

/** @param {View} view */
function joinEntry(view) {
  const verb = view.id === savedSeat()?.gameId ? "Open" : "Join";
  const link = html("a", { href: `#${view.code}`, ...labelled(verb, view) }, verb);
  return gameEntry(view, `${view.seats.length} players`, link);
}

/** @param {View} view */
const sitters = ({ seats }) => [...seats.entries()].filter(([, x]) => x.name && !x.invited);

/**
 * The id keeps the focus on a control when its list is read again.
 * @param {string} verb
 * @param {View} view
 */
const labelled = (verb, view) => ({
  id: `${verb}-${view.id}`,
  "aria-label": `${verb}: ${listed(sitters(view).map(([number]) => nameOf(view, number)))}`,
});

/**
 * @param {View} view
 * @param {string} state
 * @param {Node} control
 */
function gameEntry(view, state, control) {
  const players = sitters(view).map(([, seat]) =>
    html(
      "span",
      { class: "player" },
      seat.verified ? profileLink(seat.name ?? "") : html("bdi", {}, plainName(seat.name ?? "")),
      botTag(seat),
      seat.rating ? html("small", {}, ratingText(seat.rating)) : "",
    ),
  );
  const note = [gameName(view.rules), view.rated && "Rated", state].filter(Boolean).join(" · ");
  return entry(html("span", {}, ...players), note, control);
}
