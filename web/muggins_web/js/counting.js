// The hand or crib on show. The player gathers cards into a group, and the service judges it.

import { cardName, chips, layOut } from "./cards.js";
import { byId, html } from "./dom.js";
import { listenToCards } from "./gestures.js";
import { cribName, whose } from "./words.js";

/** @type {Record<string, string>} */
const KINDS = { fifteen: "Fifteen", pair: "Pair", run: "Run", flush: "Flush", nobs: "His nobs" };

export class Counting {
  #row = byId("show");
  #showing = "";
  #isMine = false;
  /** Where a dragged group sits. Tapped cards only rise, so as not to move under the finger. */
  #anchor = "";
  /** @type {string[]} */
  group = [];

  /**
   * @param {() => void} claim
   * @param {() => void} redraw
   */
  constructor(claim, redraw) {
    listenToCards(this.#row, {
      tap: (card) => {
        if (!this.#isMine) return;
        this.group = this.group.includes(card) ? this.#without(card) : [...this.group, card];
        redraw();
      },
      drop: (card, onto) => {
        if (!this.#isMine) return;
        const isJoining =
          onto !== null && !(this.group.includes(card) && this.group.includes(onto));
        if (isJoining) this.#join(card, onto);
        else if (!onto) this.#pullOut(card);
        redraw();
        if (isJoining) claim();
      },
    });
  }

  /** @param {import("./scene.js").Scene} scene */
  draw({ view, isLive, lit }) {
    const { show, starter } = view;
    const cards = show && starter ? [...show.cards, starter] : [];
    if (this.#showing !== `${view.phase} ${cards}`) this.group = [];
    if (!this.group.length) this.#anchor = "";
    this.#showing = `${view.phase} ${cards}`;
    this.#isMine = isLive && Boolean(show && view.you?.actions.length);

    const together = this.#anchor ? this.group : [];
    const order = cards.flatMap((card) =>
      (card === this.#anchor ? together : []).concat(together.includes(card) ? [] : [card]),
    );
    for (const [card, element] of layOut(this.#row, order, "button")) {
      element.classList.toggle("is-starter", card === starter);
      element.classList.toggle(
        "raised",
        this.group.includes(card) || (!isLive && lit.includes(card)),
      );
      element.classList.toggle("tucked", together.indexOf(card) > 0);
      element.classList.toggle("lit", lit.includes(card));
      element.ariaLabel = cardName(card) + (card === starter ? ", the starter" : "");
      element.ariaPressed = this.#isMine ? String(this.group.includes(card)) : null;
      element.dataset.usable = String(this.#isMine);
    }
    this.#row.hidden = byId("counted").hidden = !show;
    if (show) this.#drawList(view, show);
  }

  /**
   * @param {View} view
   * @param {Schemas["Show"]} show
   */
  #drawList(view, show) {
    const title = `${whose(view, show.seat)} ${show.source === "crib" ? cribName(view) : "hand"}`;
    const total = show.claimed.reduce((sum, each) => sum + each.points, 0);
    const items = show.claimed.map(({ kind, cards, points }) =>
      html(
        "li",
        {},
        html("span", {}, KINDS[kind] ?? kind),
        chips(cards),
        html("b", {}, String(points)),
      ),
    );
    const heading = html(
      "li",
      { class: "heading" },
      html("span", {}, title),
      html("b", {}, String(total)),
    );
    this.#row.ariaLabel = title;
    byId("counted").replaceChildren(heading, ...items);
    byId("counted").scrollTop = byId("counted").scrollHeight;
  }

  /**
   * @param {string} card
   * @param {string} onto
   */
  #join(card, onto) {
    if (!this.group.includes(onto)) this.group = [onto];
    if (!this.group.includes(this.#anchor)) this.#anchor = onto;
    this.group = [...this.group, card];
  }

  /** @param {string} card */
  #pullOut(card) {
    const rest = this.#without(card);
    this.group = this.#anchor && rest.length < 2 ? [] : rest;
    if (card === this.#anchor) this.#anchor = rest[0] ?? "";
  }

  /** @param {string} card */
  #without(card) {
    return this.group.filter((other) => other !== card);
  }
}
