// Each player's name plate, and in front of it the cards that they have played and still hold.

import { cardBack, miniCard } from "./cards.js";
import { byId, html } from "./dom.js";
import { justSaidBy } from "./phrases.js";
import { nameParts, ratingText } from "./words.js";

/** @param {View} view */
export function drawSeats(view) {
  const mine = view.you?.seat ?? 0;
  const [me, ...others] = view.seats.map((_, step) =>
    seatOf(view, (mine + step) % view.seats.length),
  );
  byId("me").replaceChildren(me ?? "");
  byId("opponents").replaceChildren(...others);
}

/**
 * A name that shrinks to fit, and stays unlike the others.
 * @param {import("./words.js").Company} view
 * @param {number} seat
 */
export function nameTag(view, seat) {
  const parts = nameParts(view, seat).filter(Boolean);
  return html("bdi", { class: "name" }, ...parts.map((part) => html("span", {}, part)));
}

/** @param {{kind: string | null}} [player] */
export const botTag = (player) =>
  player?.kind === "bot" ? html("span", { class: "tag" }, "bot") : "";

/**
 * @param {View} view
 * @param {number} number
 */
function seatOf(view, number) {
  const seat = view.seats[number];
  if (!seat) return "";
  const isMe = number === view.you?.seat;
  const isPartner = !isMe && view.you && seat.side === view.seats[view.you.seat]?.side;
  const notes = [
    seat.rating && ratingText(seat.rating),
    seat.kind === "bot" && "Bot",
    seat.said_go && "Go",
    isPartner && "Partner",
    view.dealer === number && "Dealer",
  ];
  const plate = html(
    "div",
    { class: `plate side-${seat.side}` },
    nameTag(view, number),
    html("small", {}, notes.filter(Boolean).join(" · ")),
    html("b", { class: "score" }, String(view.sides[seat.side]?.score)),
  );
  plate.classList.toggle("to-move", view.waiting_on.includes(number));

  const played = seat.played.map((card) => {
    const face = miniCard(card);
    face.classList.toggle("spent", !view.pile.includes(card));
    return face;
  });
  const backs = Array.from({ length: isMe ? 0 : seat.cards_left }, cardBack);
  const front = html(
    "div",
    { class: "front" },
    played.length
      ? html("span", { class: "played", role: "group", "aria-label": "Played" }, ...played)
      : "",
    backs.length
      ? html("span", { class: "held", role: "img", "aria-label": `${backs.length} held` }, ...backs)
      : "",
  );
  const said = justSaidBy(number);
  const bubble = said ? html("p", { class: "bubble", "aria-hidden": "true" }, said) : "";
  return html("div", { class: "seat" }, plate, front, bubble);
}
