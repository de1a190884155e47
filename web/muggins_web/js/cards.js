// Drawing cards. A card is the API's two characters, such as "5H" or "TD", or in study a rank alone.

import { html } from "./dom.js";

/** @type {Record<string, [string, string]>} */
const SUITS = { C: ["♣", "clubs"], D: ["♦", "diamonds"], H: ["♥", "hearts"], S: ["♠", "spades"] };
/** @type {Record<string, string>} */
const RANK_NAMES = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king", X: "ten-card" };
/** @type {Record<string, string>} */
const COURT = { J: "♞", Q: "♛", K: "♚" };
const RANKS = "A23456789TJQK";
// Asks for a symbol as a letter, not as an emoji.
const AS_TEXT = "\ufe0e";

export const DECK = [...RANKS].flatMap((rank) => Object.keys(SUITS).map((suit) => rank + suit));

/** @param {string} card */
function partsOf(card) {
  const rank = card.charAt(0);
  const [symbol, suit] = SUITS[card.charAt(1)] ?? ["", ""];
  const name = (RANK_NAMES[rank] ?? rank) + (suit && ` of ${suit}`);
  return { rank, index: rank.replace("T", "10"), symbol: symbol + AS_TEXT, suit, name };
}

/** @param {string} card */
export const cardName = (card) => partsOf(card).name;

/** @param {readonly string[]} cards */
export const inOrder = (cards) => [...cards].sort((a, b) => DECK.indexOf(a) - DECK.indexOf(b));

/**
 * @param {string} card
 * @param {"button" | "span"} [tag]
 */
export function cardFace(card, tag = "span") {
  const { rank, index, symbol, suit, name } = partsOf(card);
  const court = COURT[rank];
  // The marks are a picture, drawn by the style sheet. The card's text is its label.
  const rankMark = html("b", { "data-mark": index });
  const corner = html("span", { class: "corner", "data-mark": symbol }, rankMark);
  const figure = html("span", {
    class: court ? "figure court" : "figure",
    "data-mark": court ? court + AS_TEXT : symbol,
  });
  const role = tag === "button" ? "button" : "img";
  const attributes = { class: `card face ${suit}`, "data-card": card, role, "aria-label": name };
  return html(tag, attributes, html("span", { "aria-hidden": "true" }, corner, figure));
}

export const cardBack = () => html("span", { class: "card back" });

/**
 * A card the size of a thumbnail, with only its rank and suit.
 * @param {string} card
 */
export function miniCard(card) {
  const { index, symbol, suit, name } = partsOf(card);
  const marks = [index, symbol].map((mark) => html("span", { "data-mark": mark }));
  const attributes = { class: `mini ${suit}`, "data-card": card, role: "img", "aria-label": name };
  return html("span", attributes, ...marks);
}

/**
 * Cards small enough to stand in a sentence.
 * @param {readonly string[]} cards
 */
export function chips(cards) {
  const each = cards
    .map(partsOf)
    .map(({ index, symbol, suit, name }) =>
      html("span", { class: `chip ${suit}`, role: "img", "aria-label": name }, index + symbol),
    );
  return html("span", { class: "chips" }, ...each);
}

/**
 * Makes `holder` hold these cards. Those already there stay, and so keep focus and any drag.
 * @param {HTMLElement} holder
 * @param {readonly string[]} cards
 * @param {"button" | "span"} [tag]
 * @returns {[string, HTMLElement][]}
 */
export function layOut(holder, cards, tag) {
  const focused = document.activeElement;
  const present = new Map(cardsIn(holder));
  for (const [card, element] of present) if (!cards.includes(card)) element.remove();
  for (const [place, card] of cards.entries()) {
    const element = present.get(card) ?? cardFace(card, tag);
    if (holder.children[place] !== element)
      holder.insertBefore(element, holder.children[place] ?? null);
  }
  if (focused instanceof HTMLElement && holder.contains(focused)) focused.focus();
  return cardsIn(holder);
}

/**
 * @param {HTMLElement} holder
 * @returns {[string, HTMLElement][]}
 */
export function cardsIn(holder) {
  const elements = [...holder.children].filter((child) => child instanceof HTMLElement);
  return elements.map((element) => [element.dataset.card ?? "", element]);
}

/**
 * @param {HTMLElement} holder
 * @param {number} number
 */
export function stackBacks(holder, number) {
  while (holder.children.length > number) holder.lastElementChild?.remove();
  while (holder.children.length < number) holder.append(cardBack());
}

/**
 * The API's "TH" as a player would write it, "10♥".
 * @param {string} text
 */
export function withSuits(text) {
  return text.replace(
    /\b[A2-9TJQK][CDHS]\b/g,
    (card) => partsOf(card).index + partsOf(card).symbol,
  );
}
