// The player's own cards: in the order they like, with some chosen for the crib.

import { cardsIn, inOrder, layOut } from "./cards.js";
import { byId } from "./dom.js";
import { listenToCards } from "./gestures.js";
import { savedOrder, saveOrder } from "./saved.js";

export class Hand {
  #row = byId("hand");
  #order = savedOrder();
  /** @type {string[]} */
  chosen = [];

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
   * Choosing one too many lets go of the earliest.
   * @param {string} card
   * @param {number} most
   */
  toggle(card, most) {
    const others = this.chosen.filter((other) => other !== card);
    this.chosen = this.chosen.includes(card) ? others : [...others, card].slice(-most);
  }

  /** @param {import("./scene.js").Scene} scene */
  draw({ view, isLive, lit }) {
    const { hand = [], playable = [], actions = [] } = view.you ?? {};
    const isNewDeal = hand.some((card) => !this.#order.includes(card));
    this.#order = isNewDeal ? inOrder(hand) : this.#order.filter((card) => hand.includes(card));
    this.chosen = this.chosen.filter((card) => !isNewDeal && hand.includes(card));
    const isDiscarding = isLive && actions.includes("discard");
    const isPlaying = isLive && view.phase === "play" && actions.length > 0;

    for (const [card, element] of layOut(this.#row, this.#order, "button")) {
      const canPlay = isPlaying && playable.includes(card);
      element.classList.toggle("glow", canPlay);
      element.classList.toggle("dim", isPlaying && !canPlay);
      element.classList.toggle("lit", lit.includes(card));
      element.classList.toggle("raised", this.chosen.includes(card));
      element.ariaPressed = isDiscarding ? String(this.chosen.includes(card)) : null;
      element.dataset.usable = String(isDiscarding || canPlay);
      element.setAttribute("aria-description", canPlay ? "can be played" : "");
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
