// What a result adds for registered players: what it did to a rating, and links to their profiles.

import { readResults } from "../api.js";
import { byId, html, setText } from "../dom.js";
import { ratingText } from "../words.js";
import { profileLink } from "./addresses.js";
import { readProfile } from "./routes.js";

const LATEST_GAMES = 20;

/** @param {View} view */
export function showProfiles({ seats }) {
  const links = seats.flatMap(({ name, verified }) =>
    verified && name ? [html("span", { class: "player" }, profileLink(name))] : [],
  );
  byId("profiles").replaceChildren(...(links.length ? ["Profiles: ", ...links] : []));
}

/**
 * @param {View} view Of a rated game that is over.
 * @param {string} name
 * @param {import("../session.js").Session} session
 */
export async function showRatingChange(view, name, { seat, signal }) {
  // A profile waits until the game has been rated, so it is read first.
  const { ratings } = await readProfile(name, signal);
  const query = { name, verified: "true", limit: String(LATEST_GAMES) };
  const { items } = await readResults("history", Object.entries(query), signal);
  const change = items.find(({ game_id: id }) => id === view.id)?.rating_change ?? null;
  const rating = ratings.find(({ deal }) => deal === view.rules.deal);
  if (change === null || !rating) return;
  const points = Math.round(change);
  const signed = points ? `${points < 0 ? "−" : "+"}${Math.abs(points)}` : "no change";
  const isGift = !points && (await wasGift(view, seat));
  const why = isGift ? ", since it ended before the first show against a provisional player" : "";
  setText("rating-change", `Your rating: ${ratingText(rating)} (${signed}${why})`);
}

/**
 * Whether this is a win of the kind that the ratings give nothing for.
 * @param {View} view
 * @param {import("../api.js").Seat} own
 */
async function wasGift({ seats, you, result }, own) {
  const loser = seats.findIndex(({ side }) => side !== result?.winner);
  if (loser === you?.seat || !seats[loser]?.rating?.provisional) return false;
  const { events } = await own.events(0);
  return events.every(({ type }) => type !== "shown");
}
