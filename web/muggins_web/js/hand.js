// The player's own cards: in the order they like, with a gap where one has gone to the crib.

import { cardName, cardsIn, inOrder, layOut } from "./cards.js";
import { byId } from "./dom.js";
import { listenToCards } from "./gestures.js";
import { cardsBeingPlayed } from "./middle.js";
import { savedOrder, saveOrder } from "./saved.js";
import { actionsIn } from "./scene.js";
import { cribName } from "./words.js";

export class Hand {
  #row = byId("hand");
  #order = savedOrder();

  /**
   * @param {(card: string, isRepeat: boolean) => void} tap
   * @param {() => void} redraw
   */
  constructor(tap, redraw) {
    /** @type {(card: string, place: number) => void} */
    const moveTo = (card, place) => {
      this.#order = this.#order.filter((other) => other !== card);
      this.#order.splice(Math.max(place, 0), 0, card);
      saveOrder(this.#order);
      redraw();
    };
    listenToCards(this.#row, {
      tap,
      drop: (card, onto, x) =>
        moveTo(card, onto ? this.#order.indexOf(onto) : this.#placeAt(card, x)),
      nudge: (card, step) => moveTo(card, this.#order.indexOf(card) + step),
    });
  }

  /**
   * @param {import("./scene.js").Scene} scene
   * @param {readonly string[]} thrown
   * @param {readonly string[]} hinted
   */
  draw(scene, thrown, hinted) {
    const { hand = [], playable = [] } = scene.view.you ?? {};
    const isNewDeal = hand.some((card) => !this.#order.includes(card));
    this.#order = isNewDeal ? inOrder(hand) : this.#order.filter((card) => hand.includes(card));
    const actions = actionsIn(scene);
    const isDiscarding = actions.includes("discard");
    const isPlaying = scene.view.phase === "play" && actions.length > 0;
    const gone = [...thrown, ...cardsBeingPlayed(scene)];

    for (const [card, element] of layOut(this.#row, this.#order, "button")) {
      const canPlay = isPlaying && playable.includes(card);
      element.classList.toggle("glow", canPlay);
      element.classList.toggle("dim", isPlaying && !canPlay);
      element.classList.toggle("lit", hinted.includes(card));
      element.classList.toggle("gone", gone.includes(card));
      element.dataset.usable = String(isDiscarding || canPlay);
      const notes = [
        thrown.includes(card) && `in the ${cribName(scene.view)}`,
        canPlay && "can be played",
        hinted.includes(card) && "hinted",
      ];
      element.setAttribute("aria-label", [cardName(card), ...notes].filter(Boolean).join(", "));
    }
  }

  /**
   * @param {string} card
   * @param {number} x
   */
  #placeAt(card, x) {
    const others = cardsIn(this.#row).filter(([other]) => other !== card);
    return others.filter(([, element]) => element.getBoundingClientRect().left < x).length;
  }
}
