// The table: it draws a scene, and turns taps into moves. The view says what may be done.

import { Problem } from "./api.js";
import { layOut, stackBacks, withSuits } from "./cards.js";
import { Counting } from "./counting.js";
import { button, byId, onSingleClick, setText } from "./dom.js";
import { Hand } from "./hand.js";
import { drawPegboard } from "./pegboard.js";
import { drawSeats } from "./seats.js";
import { effect } from "./sound.js";
import { cribName, nameOf, points, whose } from "./words.js";

const GROUP_REFUSALS = ["no_score", "run_not_longest", "already_claimed"];

export class Table {
  /** @type {import("./session.js").Session | undefined} */
  session;
  /** @type {import("./scene.js").Scene | undefined} */
  #scene;
  /** A refusal or a hint. It stands in for the prompt until the game moves on. */
  #note = { seq: -1, text: "", isRefusal: false, cards: /** @type {string[]} */ ([]) };
  #hand = new Hand(
    (card, isRepeat) => this.#tapCard(card, isRepeat),
    () => this.#redraw(),
  );
  #counting = new Counting(
    () => this.#claim(true),
    () => this.#regroup(),
  );

  constructor() {
    onSingleClick(byId("deck"), () => this.#cut());
    onSingleClick(byId("discard"), () => this.#move("discard", { cards: this.#hand.chosen }));
    onSingleClick(byId("go"), () => this.#move("go", {}));
    onSingleClick(byId("done"), () => this.#move("done", {}));
    onSingleClick(byId("claim"), async () => {
      const { group } = this.#counting;
      if ((await this.#claim(false)) && group === this.#counting.group) this.#pullApart();
    });
    onSingleClick(byId("apart"), () => this.#pullApart());
    onSingleClick(byId("table"), ({ target }) => {
      if (target instanceof Element && !target.closest("button")) this.session?.playback?.hurry();
    });
    // Focus moves on by itself, so a key that is held down would play card after card.
    byId("table").addEventListener("keydown", (event) => {
      if (event.repeat && event.key === "Enter") event.preventDefault();
    });
  }

  /** @param {import("./scene.js").Scene} scene */
  draw(scene) {
    this.#scene = scene;
    const { view, isLive } = scene;
    const note = isLive && this.#note.seq === view.seq ? this.#note : null;
    const shown = { ...scene, lit: note?.cards ?? scene.lit };
    drawSeats(view);
    drawPegboard(view);
    this.#drawMiddle(shown);
    this.#hand.draw(shown);
    this.#counting.draw(shown);
    this.#drawButtons(view);
    setText("prompt", note?.text ?? (isLive ? promptFor(view) : ""));
    byId("prompt").classList.toggle("refusal", Boolean(note?.isRefusal));
    Object.assign(byId("table").dataset, {
      phase: view.phase,
      actions: this.#actions.join(" "),
      seq: view.seq,
    });
    this.#keepFocusInPlay();
  }

  async showHint() {
    const seq = this.#scene?.view.seq ?? -1;
    try {
      const best = (await this.session?.seat.hint())?.choices[0];
      if (best)
        this.#note = { seq, text: withSuits(best.reason), isRefusal: false, cards: best.cards };
    } catch (error) {
      if (error instanceof Problem)
        this.#note = { seq, text: error.message, isRefusal: true, cards: [] };
    }
    this.#redraw();
  }

  /** Starts afresh for another game. */
  clear() {
    this.#scene = undefined;
    this.#note.seq = -1;
    setText("commentary", "");
    byId("hint").hidden = button("sidebar-hint").disabled = true;
  }

  get #actions() {
    return this.#scene?.isLive ? (this.#scene.view.you?.actions ?? []) : [];
  }

  #redraw() {
    if (this.#scene) this.draw(this.#scene);
  }

  /** @param {import("./scene.js").Scene} scene */
  #drawMiddle({ view, lit }) {
    const canCut = this.#actions.includes("cut");
    const isForDeal = view.dealer === null;
    byId("deck").classList.toggle("glow", canCut);
    byId("deck").ariaLabel = canCut ? "Cut the deck" : "The deck";
    button("deck").disabled = !canCut;
    layOut(byId("starter"), view.starter ? [view.starter] : []);
    setText("deck-label", canCut ? "Tap to cut" : view.starter ? "Starter" : "Deck");

    // After a tie two seats may show the same card, each from a fresh deck.
    const cuts = [...new Set(view.seats.flatMap((seat) => seat.cut ?? []))];
    for (const [card, element] of layOut(byId("pile"), isForDeal ? cuts : view.pile)) {
      element.classList.toggle("lit", lit.includes(card));
      element.dataset.by = isForDeal
        ? nameOf(
            view,
            view.seats.findIndex((seat) => seat.cut === card),
          )
        : "";
    }
    byId("pile").classList.toggle("cuts", isForDeal);
    byId("pile").hidden = Boolean(view.show);
    byId("count").hidden = view.phase !== "play";
    setText("count", `Count ${view.count}`);

    const size = view.show?.source === "crib" ? 0 : view.crib_size;
    const owner = view.dealer === null ? "The" : whose(view, view.dealer);
    stackBacks(byId("crib"), size);
    byId("crib").ariaLabel = `${size} cards`;
    setText("crib-label", `${owner} ${cribName(view)}`);
  }

  /** @param {View} view */
  #drawButtons(view) {
    const actions = this.#actions;
    const isCalling = actions.includes("muggins");
    for (const id of ["discard", "go", "done"]) byId(id).hidden = !actions.includes(id);
    byId("claim").hidden = byId("apart").hidden = !actions.includes("done");
    button("claim").disabled = button("apart").disabled = !this.#counting.group.length;
    button("discard").disabled = this.#hand.chosen.length !== view.you?.discard_count;
    setText("discard", `Send to the ${cribName(view)}`);
    setText("claim", isCalling ? "Muggins!" : "Claim");
    setText("done", isCalling && !view.show?.points ? "Nothing to call" : "Done — Take My Points");
    byId("hint").hidden = button("sidebar-hint").disabled = !(actions.length && view.allow.hints);
  }

  /** A control that is used often vanishes, and would send a keyboard back to the page's top. */
  #keepFocusInPlay() {
    const focused = document.activeElement;
    const isLost = focused === document.body || focused?.matches("#table :is([hidden], :disabled)");
    const next = byId("table").querySelector(
      '[data-usable="true"], #deck:enabled, #go:not([hidden])',
    );
    if (isLost && next instanceof HTMLElement) next.focus({ preventScroll: true });
  }

  /**
   * @param {string} card
   * @param {boolean} isRepeat
   */
  #tapCard(card, isRepeat) {
    if (this.#actions.includes("discard")) {
      this.#hand.toggle(card, this.#scene?.view.you?.discard_count ?? 1);
      this.#redraw();
    } else if (!isRepeat && this.#actions.some((action) => ["play", "go"].includes(action))) {
      this.#move("play", { card });
    }
  }

  #cut() {
    const view = this.#scene?.view;
    const isFirst = view?.dealer === null && !view.seats[view.you?.seat ?? 0]?.cut;
    const position = Math.floor(52 * Math.random());
    this.#move("cut", isFirst ? { position, entropy: this.session?.saved.entropy } : { position });
  }

  /** @param {boolean} isDragged */
  #claim(isDragged) {
    const cards = this.#counting.group;
    const action = this.#actions.includes("muggins") ? "muggins" : "claim";
    return this.#move(action, { cards }, isDragged && cards.length < 5);
  }

  #pullApart() {
    this.#counting.group = [];
    this.#regroup();
  }

  /** What was said of one group doesn't hold for the next. A hint stays. */
  #regroup() {
    if (!this.#note.cards.length) this.#note.seq = -1;
    this.#redraw();
  }

  /**
   * Resolves to false if the move was refused.
   * @template {keyof import("./api.js").Moves} Action
   * @param {Action} action
   * @param {import("./api.js").Moves[Action]} body
   * @param {boolean} mayGrow A group is dragged together card by card, which is no mistake.
   */
  async #move(action, body, mayGrow = false) {
    const refusal = this.#actions.length ? await this.session?.move(action, body) : undefined;
    if (!refusal) return true;
    const why = withSuits(refusal.message).replace(/[^.!?]$/, "$&.");
    const isUnfinished = mayGrow && GROUP_REFUSALS.includes(refusal.code);
    this.#note = {
      seq: this.#scene?.view.seq ?? -1,
      text: isUnfinished ? `${why} Add a card, or pull apart.` : why,
      isRefusal: !isUnfinished,
      cards: [],
    };
    if (!isUnfinished) effect("refused");
    this.#redraw();
    return false;
  }
}

/** @param {View} view */
function promptFor(view) {
  const { actions = [], discard_count: discards = 0 } = view.you ?? {};
  const crib =
    view.dealer === null
      ? ""
      : `${whose(view, view.dealer).replace("Your", "your")} ${cribName(view)}`;
  const found = view.show?.points ? `${points(view.show.points)} so far. ` : "";
  switch (actions[0]) {
    case "cut":
      return view.dealer === null ? "Cut for deal. The lowest card deals." : "Cut the starter.";
    case "discard":
      return `Choose ${discards === 1 ? "one card" : "two cards"} for ${crib}.`;
    case "play":
      return "Your turn. Play a card.";
    case "go":
      return "None of your cards fits. Say go.";
    case "claim":
      return `${found}Drag together, or tap, cards that score.`;
    case "muggins":
      return `${found}Was anything missed? Choose the cards and call it.`;
    default:
      return `Waiting for ${view.waiting_on.map((seat) => nameOf(view, seat)).join(" and ")}…`;
  }
}
