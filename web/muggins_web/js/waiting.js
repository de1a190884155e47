// The wait for the others to join: the invitation, and who is in each seat.

import { Problem } from "./api.js";
import { byId, byIdAs, html, setText, showScreen } from "./dom.js";
import { levelFor } from "./levels.js";
import { inWords } from "./problems.js";
import { nameTag } from "./seats.js";
import { gameName, isHost, nameOf, withShortNames } from "./words.js";

const link = byIdAs("link", HTMLAnchorElement);
byId("share").addEventListener("click", shareLink);
/** @type {{own?: import("./api.js").Seat, seating?: string}} */
let drawn = {};

/**
 * @param {import("./scene.js").Scene} scene
 * @param {import("./api.js").Seat} own
 */
export function showWaiting({ view, words }, own) {
  link.href = link.textContent = new URL(`#${view.code}`, location.href).href;
  byId("local-only").hidden = !["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  // There is no code while every seat is taken or kept for someone who is invited.
  byId("invitation").hidden = !view.code;
  setText("waiting-title", view.code ? "Tell the others this code" : "Waiting for the others");
  setText("code", view.code ?? "");
  byId("code").classList.toggle("long", view.code_length > 5);
  setText("share", "share" in navigator ? "Share the link" : "Copy the link");
  setText("waiting-game", gameName(view.rules));
  setText("waiting-news", withShortNames(view, words));
  drawSeats(view, own);
  showScreen("waiting");
}

/**
 * Only when they have changed, since a new button would lose the focus, or a tap that has begun.
 * @param {View} view
 * @param {import("./api.js").Seat} own
 */
function drawSeats(view, own) {
  const seating = JSON.stringify(view.seats);
  if (drawn.own === own && drawn.seating === seating) return;
  drawn = { own, seating };
  const seats = view.seats.map((_, seat) => seatIn(view, seat, own));
  const isInPairs = view.seats.length > view.sides.length;
  const teams = view.sides.map((_, side) =>
    html(
      "section",
      { class: `team side-${side}` },
      isInPairs ? html("h3", {}, "Partners") : "",
      html("ul", {}, ...seats.filter((_, seat) => view.seats[seat]?.side === side)),
    ),
  );
  byId("arrivals").replaceChildren(...teams);
}

/**
 * @param {View} view
 * @param {number} number
 * @param {import("./api.js").Seat} own
 */
function seatIn(view, number, own) {
  const { name = null, invited = false } = view.seats[number] ?? {};
  const item = html(
    "li",
    { class: name && !invited ? "here" : "" },
    name ? nameTag(view, number) : html("span", { class: "name" }, "Waiting…"),
    invited ? html("small", {}, "(invited)") : "",
  );
  if (!isHost(view) || number === view.you?.seat) return item;

  const [text, about] = name
    ? ["Remove", `Remove ${nameOf(view, number)}`]
    : ["Add the computer", `Add the computer in seat ${number + 1}`];
  const change = html("button", { type: "button", "aria-label": about }, text);
  change.addEventListener("click", async () => {
    change.disabled = true;
    try {
      const bot = /** @type {Schemas["SeatRequest"]["bot"]} */ (levelFor(view.rules.muggins));
      await own.fill(number, name ? {} : { bot });
    } catch (error) {
      if (error instanceof Problem) setText("waiting-news", inWords(error));
      change.disabled = false;
    }
  });
  item.append(change);
  return item;
}

async function shareLink() {
  try {
    if (navigator.share)
      return await navigator.share({ title: "A game of cribbage", url: link.href });
    await navigator.clipboard.writeText(link.href);
    setText("share", "Copied");
  } catch {
    // There is no clipboard on plain HTTP, so leave the link ready to be copied by hand.
    getSelection()?.selectAllChildren(link);
  }
}
