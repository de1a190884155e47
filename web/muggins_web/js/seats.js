// Each player's name plate, with their score and the backs of their cards.

import { cardBack } from "./cards.js";
import { byId, html } from "./dom.js";
import { plainName } from "./words.js";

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
 * @param {View} view
 * @param {number} number
 */
function seatOf(view, number) {
  const seat = view.seats[number];
  if (!seat) return "";
  const isMe = number === view.you?.seat;
  const isPartner = !isMe && seat.side === view.seats[view.you?.seat ?? 0]?.side;
  const notes = [seat.said_go && "Go", view.dealer === number && "Dealer", isPartner && "Partner"];
  const plate = html(
    "div",
    { class: `plate side-${seat.side}` },
    html(
      "span",
      { class: "who" },
      html("bdi", {}, plainName(seat.name ?? "")),
      html("small", {}, notes.filter(Boolean).join(" · ")),
    ),
    html("b", { class: "score" }, String(view.sides[seat.side]?.score)),
  );
  plate.classList.toggle("to-move", view.waiting_on.includes(number));

  const backs = Array.from({ length: isMe ? 0 : seat.cards_left }, cardBack);
  const held = html(
    "div",
    { class: "held", role: "img", "aria-label": `${backs.length} cards` },
    ...backs,
  );
  return html("div", { class: "seat" }, plate, isMe ? "" : held);
}
