// A tap puts a card in the crib. When enough are there they are sent, after a moment's grace.

import { preferences } from "./saved.js";
import { pendingCards } from "./scene.js";

const GRACE = { normal: 2500, quick: 1500 };

export class Discarding {
  #send;
  #timer = 0;
  #deal = "";
  /** @type {string[]} Those that can still be taken back. */
  chosen = [];

  /** @param {(cards: string[]) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /**
   * The cards to draw in the crib. It forgets a choice that the game has moved on from.
   * @param {import("./scene.js").Scene} scene
   */
  thrown(scene) {
    const { id, deal_number: deal, phase, you } = scene.view;
    const isHeld = (card = "") => Boolean(you?.hand.includes(card));
    if (this.#deal !== `${id} ${deal} ${phase}` || !this.chosen.every(isHeld)) this.takeBack();
    this.#deal = `${id} ${deal} ${phase}`;
    return [...this.chosen, ...pendingCards(scene, ["discard"]).flat().filter(isHeld)];
  }

  /**
   * Tapping a card's gap takes it back, and tapping one too many swaps it for the earliest.
   * @param {string} card
   * @param {number} due
   */
  tap(card, due) {
    clearTimeout(this.#timer);
    const others = this.chosen.filter((other) => other !== card);
    this.chosen = this.chosen.includes(card) ? others : [...others, card].slice(-due);
    const grace = preferences.pace === "quick" ? GRACE.quick : GRACE.normal;
    if (this.chosen.length === due) this.#timer = setTimeout(() => this.sendIfReady(due), grace);
  }

  /** @param {number} due */
  sendIfReady(due) {
    const cards = this.chosen;
    if (cards.length !== due) return;
    this.takeBack();
    this.#send(cards);
  }

  takeBack() {
    clearTimeout(this.#timer);
    this.chosen = [];
  }
}
