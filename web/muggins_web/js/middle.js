// The middle of the table: the deck and starter, the pile, and the crib.

import { cardName, layOut, stackBacks } from "./cards.js";
import { button, byId, setText } from "./dom.js";
import { actionsIn, pendingCards } from "./scene.js";
import { cribName, nameOf, whose } from "./words.js";

/**
 * @param {import("./scene.js").Scene} scene
 * @param {readonly string[]} thrown Cards that are in the crib, though the service doesn't know.
 */
export function drawMiddle(scene, thrown) {
  const { view } = scene;
  const canCut = actionsIn(scene).includes("cut");
  byId("deck").classList.toggle("glow", canCut);
  byId("deck").setAttribute("aria-label", canCut ? "Cut the deck" : "The deck");
  button("deck").disabled = !canCut;
  layOut(byId("starter"), view.starter ? [view.starter] : []);
  setText("deck-label", canCut ? "Tap to cut" : view.starter ? "Starter" : "Deck");

  drawPile(scene);

  const size = view.show?.source === "crib" ? 0 : view.crib_size;
  const owner = view.dealer === null ? "The" : whose(view, view.dealer);
  stackBacks(byId("crib"), size);
  byId("crib").setAttribute("aria-label", `${size} cards`);
  layOut(byId("thrown"), thrown);
  setText("crib-owner", owner);
  setText("crib-name", cribName(view));
}

/**
 * The card that the player has just laid, while it is on its way to the service.
 * @param {import("./scene.js").Scene} scene
 */
export function cardsBeingPlayed(scene) {
  const { hand = [], playable = [] } = scene.view.you ?? {};
  const cards = pendingCards(scene, ["play"]).flat();
  return cards.filter((card) => hand.includes(card) && playable.includes(card));
}

/** @param {import("./scene.js").Scene} scene */
function drawPile(scene) {
  const { view, lit } = scene;
  const isForDeal = view.dealer === null;
  const sending = cardsBeingPlayed(scene);
  // After a tie two seats may show the same card, each from a fresh deck.
  const cuts = [...new Set(view.seats.flatMap((seat) => seat.cut ?? []))];
  for (const [card, element] of layOut(
    byId("pile"),
    isForDeal ? cuts : [...view.pile, ...sending],
  )) {
    const seat = sending.includes(card)
      ? (view.you?.seat ?? 0)
      : view.seats.findIndex((each) =>
          isForDeal ? each.cut === card : each.played.includes(card),
        );
    for (const side of view.sides.keys()) {
      element.classList.toggle(`side-${side}`, side === view.seats[seat]?.side);
    }
    element.classList.toggle("mine", seat === view.you?.seat);
    element.classList.toggle("lit", lit.includes(card));
    element.classList.toggle("sending", sending.includes(card));
    element.dataset.by = nameOf(view, seat);
    element.setAttribute("aria-label", `${whose(view, seat)} ${cardName(card)}`);
  }
  byId("pile").style.setProperty("--covered", String(byId("pile").children.length - 1));
  byId("pile").classList.toggle("cuts", isForDeal);
  byId("pile").hidden = Boolean(view.show);
  byId("count").hidden = view.phase !== "play";
  setText("count", `Count ${view.count}`);
}
