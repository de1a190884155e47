// The hand or crib on show. The player gathers cards into a group, and the service judges it.

import { cardName, chips, layOut } from "./cards.js";
import { byId, html } from "./dom.js";
import { listenToCards } from "./gestures.js";
import { actionsIn, pendingCards } from "./scene.js";
import { cribName, whose } from "./words.js";

/** @type {Record<string, string>} */
const KINDS = { fifteen: "Fifteen", pair: "Pair", run: "Run", flush: "Flush", nobs: "His nobs" };

/** @typedef {(cards: string[], mayGrow: boolean) => Promise<boolean>} Claim Says if it scored. */

export class Counting {
  #row = byId("show");
  #claim;
  #redraw;
  #showing = "";
  #isMine = false;
  /** Where a dragged group sits. Tapped cards only rise, so as not to move under the finger. */
  #anchor = "";
  /** @type {string[]} A new list whenever it changes. */
  group = [];
  /** The group that was last sent to be judged. */
  #judged = this.group;

  /**
   * @param {Claim} claim
   * @param {() => void} redraw
   */
  constructor(claim, redraw) {
    this.#claim = claim;
    this.#redraw = redraw;
    listenToCards(this.#row, {
      tap: (card) => {
        if (!this.#isMine) return;
        this.group = this.group.includes(card) ? this.#without(card) : [...this.group, card];
        redraw();
      },
      drop: (card, onto) => {
        if (!this.#isMine) return;
        const before = this.group;
        if (onto && !(before.includes(card) && before.includes(onto))) this.#join(card, onto);
        else if (!onto && before.includes(card)) this.#pullOut(card);
        redraw();
        if (this.group !== before && this.group.length > 1) this.#claimStack();
      },
    });
  }

  /** The cards are free at once for the next group, and come back if this one is refused. */
  async claimGroup() {
    const { group } = this;
    const showing = this.#showing;
    this.pullApart();
    const untouched = this.group;
    const scored = await this.#claim(group, false);
    if (scored || this.group !== untouched || showing !== this.#showing) return;
    this.#judged = this.group = group;
    this.#redraw();
  }

  /** Before the count ends: cards that are left chosen are claimed, in case they score. */
  claimWhatIsLeft() {
    if (this.group.length && this.group !== this.#judged) this.#claim(this.group, true);
    this.pullApart();
  }

  pullApart() {
    this.group = [];
    this.#redraw();
  }

  /** A stack that scores comes apart, unless the player has already gone on to change it. */
  async #claimStack() {
    const { group } = this;
    this.#judged = group;
    if ((await this.#claim(group, group.length < 5)) && this.group === group) this.pullApart();
  }

  /**
   * @param {import("./scene.js").Scene} scene
   * @param {readonly string[]} hinted
   */
  draw(scene, hinted) {
    const { view, isLive, lit } = scene;
    const { show, starter } = view;
    const cards = show && starter ? [...show.cards, starter] : [];
    if (this.#showing !== `${view.phase} ${cards}`) this.group = [];
    if (!this.group.includes(this.#anchor)) this.#anchor = "";
    this.#showing = `${view.phase} ${cards}`;
    this.#isMine = actionsIn(scene).includes("done");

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
      element.classList.toggle("lit", lit.includes(card) || hinted.includes(card));
      const notes = [card === starter && "the starter", hinted.includes(card) && "hinted"];
      element.setAttribute("aria-label", [cardName(card), ...notes].filter(Boolean).join(", "));
      element.ariaPressed = this.#isMine ? String(this.group.includes(card)) : null;
      element.dataset.usable = String(this.#isMine);
    }
    this.#row.hidden = byId("counted").hidden = !show;
    if (show) this.#drawList(view, show, pendingCards(scene, ["claim", "muggins"]));
  }

  /**
   * @param {View} view
   * @param {Schemas["Show"]} show
   * @param {string[][]} sending
   */
  #drawList(view, show, sending) {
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
    const checking = sending.map((cards) =>
      html(
        "li",
        { class: "sending" },
        html("span", {}, "Checking"),
        chips(cards),
        html("b", {}, "…"),
      ),
    );
    const heading = html(
      "li",
      { class: "heading" },
      html("span", {}, title),
      html("b", {}, String(total)),
    );
    this.#row.ariaLabel = title;
    byId("counted").replaceChildren(heading, ...items, ...checking);
    byId("counted").scrollTop = byId("counted").scrollHeight;
  }

  /**
   * @param {string} card
   * @param {string} onto
   */
  #join(card, onto) {
    if (!this.group.includes(onto)) this.group = [onto];
    if (!this.group.includes(this.#anchor)) this.#anchor = onto;
    this.group = [...this.#without(card), card];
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
