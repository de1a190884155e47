// The table: it draws a scene, and turns taps into moves. The view says what may be done.

import { Problem } from "./api.js";
import { Counting } from "./counting.js";
import { Discarding } from "./discarding.js";
import { button, byId, onSingleClick, setText } from "./dom.js";
import { shieldFromDrumming } from "./gestures.js";
import { Hand } from "./hand.js";
import { drawMiddle } from "./middle.js";
import { drawPegboard } from "./pegboard.js";
import { inWords } from "./problems.js";
import { promptFor, SENDING } from "./prompts.js";
import { updateSeat } from "./saved.js";
import { actionsIn } from "./scene.js";
import { drawSeats } from "./seats.js";
import { cardsOf } from "./selection.js";
import { effect } from "./sound.js";
import { leavers, withShortNames } from "./words.js";

export class Table {
  /** @type {import("./session.js").Session | undefined} */
  session;
  /** @type {import("./scene.js").Scene | undefined} */
  #scene;
  /** @type {{seq: number, text: string, isMistake: true} | undefined} In the prompt's place. */
  #refusal;
  /** @type {{seq: number, text: string, cards: string[]} | undefined} */
  #hint;
  /** @type {string[]} Those of whose leaving the player has been told. */
  #knownLeavers = [];
  #isRecalling = false;
  #hand = new Hand(
    (card, isRepeat) => this.#tapCard(card, isRepeat),
    () => this.#redraw(),
  );
  #discarding = new Discarding((cards) => this.#move("discard", { cards }));
  #counting = new Counting({
    claim: async (cards) => {
      this.#refusal = undefined;
      return this.session?.move(this.#actions.includes("muggins") ? "muggins" : "claim", { cards });
    },
    finish: () => this.#move("done", {}),
    redraw: () => this.#redraw(),
  });

  constructor() {
    onSingleClick(byId("deck"), () => this.#cut());
    onSingleClick(byId("go"), () => this.#actions.length && this.#move("go", {}));
    for (const id of ["take-back", "thrown"]) {
      onSingleClick(byId(id), () => {
        this.#discarding.takeBack();
        this.#redraw();
      });
    }
    onSingleClick(byId("close-notice"), () => this.#closeNotice());
    // Escape is for whatever is on top. This looks before the drawer or a dialog has closed.
    addEventListener(
      "keydown",
      ({ key }) => {
        const isCovered = document.querySelector("dialog[open], #sidebar.open");
        if (key === "Escape" && !isCovered && !byId("table").hidden) this.#closeNotice();
      },
      { capture: true },
    );
    onSingleClick(byId("table"), ({ target }) => {
      if (!(target instanceof Element) || target.closest("button")) return;
      this.session?.playback?.hurry();
      this.#discarding.sendIfReady(this.#discardsDue);
    });
    shieldFromDrumming(byId("table"), byId("done"));
    // Focus moves on by itself, so a key that is held down would play card after card.
    byId("table").addEventListener("keydown", (event) => {
      if (event.repeat && event.key === "Enter") event.preventDefault();
    });
  }

  /** @param {import("./scene.js").Scene} scene */
  draw(scene) {
    if (!this.#scene && scene.view.phase === "muggins") this.#recallCalls();
    this.#scene = scene;
    const { view, isLive } = scene;
    if (this.#hint?.seq !== view.seq) this.#hint = undefined;
    if (this.#refusal?.seq !== view.seq) this.#refusal = undefined;
    const [thrown, hinted] = [this.#discarding.thrown(scene), this.#hint?.cards ?? []];

    drawSeats(view);
    drawPegboard(view);
    drawMiddle(scene, thrown);
    this.#hand.draw(scene, thrown, hinted);
    this.#counting.draw(scene, hinted);
    byId("counted").classList.toggle("unsorted", this.#isRecalling);
    this.#drawButtons(view);
    this.#drawNotice(scene);
    setText("commentary", withShortNames(view, scene.words));
    this.#drawPrompt(scene, thrown.length);
    Object.assign(byId("table").dataset, {
      phase: view.phase,
      actions: this.#actions.join(" "),
      seq: isLive && !scene.pending.length && !this.#isRecalling ? view.seq : "",
    });
    this.#keepFocusInPlay();
  }

  async showHint() {
    const seq = this.#scene?.view.seq ?? -1;
    try {
      const best = (await this.session?.seat.hint())?.choices[0];
      if (best) this.#hint = { seq, text: best.reason, cards: best.cards };
    } catch (error) {
      if (error instanceof Problem) this.#refusal = { seq, text: inWords(error), isMistake: true };
    }
    this.#redraw();
  }

  /** Starts afresh for another game. */
  clear() {
    this.#scene = this.#refusal = this.#hint = this.#counting.claiming = undefined;
    this.#knownLeavers = [];
    this.#discarding.takeBack();
    byId("hint").hidden = button("sidebar-hint").disabled = true;
  }

  get #actions() {
    return this.#scene ? actionsIn(this.#scene) : [];
  }

  get #discardsDue() {
    return this.#scene?.view.you?.discard_count ?? 1;
  }

  #redraw() {
    if (this.#scene) this.draw(this.#scene);
  }

  /** Until it is known who found what, the list of groups would give them all to the counter. */
  async #recallCalls() {
    const { session } = this;
    this.#isRecalling = true;
    try {
      await session?.playback?.recallCalls(session.seat);
    } catch (error) {
      // The session hears of a lost seat by itself.
      if (!(error instanceof Problem || session?.signal.aborted)) throw error;
    }
    this.#isRecalling = false;
    session?.redraw();
  }

  /**
   * @param {import("./scene.js").Scene} scene
   * @param {number} thrown
   */
  #drawPrompt(scene, thrown) {
    const { claiming, selection } = this.#counting;
    const remark = this.#refusal ?? (this.#actions.length ? claiming?.remark : undefined);
    const isSending = this.#actions.length && claiming?.isFinishing;
    const prompt = remark?.text ?? promptFor(scene, thrown, selection);
    setText("prompt", isSending ? SENDING : prompt);
    byId("prompt").classList.toggle("refusal", Boolean(remark?.isMistake));
  }

  #closeNotice() {
    if (this.#hint?.text) this.#hint.text = "";
    else this.#knownLeavers = this.#scene ? leavers(this.#scene.view) : [];
    this.#redraw();
  }

  /** @param {View} view */
  #drawButtons(view) {
    const actions = this.#actions;
    const isCalling = actions.includes("muggins");
    const hasGroup = cardsOf(this.#counting.selection).length > 0;
    for (const id of ["go", "done"]) byId(id).hidden = !actions.includes(id);
    byId("spectating").hidden = Boolean(view.you);
    byId("take-back").hidden = !this.#discarding.chosen.length;
    byId("claim").hidden = byId("apart").hidden = !actions.includes("done");
    button("claim").disabled = button("apart").disabled = !hasGroup;
    setText("claim", isCalling ? "Muggins!" : "Claim");
    const hasNothing = isCalling && !view.show?.points && !hasGroup && !this.#scene?.pending.length;
    setText("done", hasNothing ? "Nothing to call" : "Done — Take My Points");
    byId("hint").hidden = button("sidebar-hint").disabled = !(actions.length && view.allow.hints);
  }

  /**
   * What is too long for the prompt, or mustn't be missed: a hint, or who has left.
   * @param {import("./scene.js").Scene} scene
   */
  #drawNotice({ view }) {
    const news = leavers(view)
      .filter((name) => !this.#knownLeavers.includes(name))
      .map((name) => `${name} has left. The computer is playing their cards.`);
    const text = this.#hint?.text || news.join(" ");
    setText("notice-text", text);
    byId("close-notice").hidden = !text;
    byId("notice").classList.toggle("open", Boolean(text));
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
    // Two cards side by side can be tapped fast enough to pass for a double click.
    if (
      this.#actions.includes("discard") &&
      !(isRepeat && this.#discarding.chosen.includes(card))
    ) {
      this.#discarding.tap(card, this.#discardsDue);
      this.#redraw();
    } else if (!isRepeat && this.#actions.some((action) => ["play", "go"].includes(action))) {
      this.#move("play", { card });
    }
  }

  #cut() {
    const view = this.#scene?.view;
    if (!view || !this.#actions.includes("cut")) return;
    const isFirst = view.dealer === null && !view.seats[view.you?.seat ?? 0]?.cut;
    const position = Math.floor(52 * Math.random());
    const saved = this.session?.saved;
    if (isFirst && saved) updateSeat(Object.assign(saved, { hasCutHere: true }));
    this.#move("cut", isFirst ? { position, entropy: saved?.entropy } : { position });
  }

  /**
   * @template {keyof import("./api.js").Moves} Action
   * @param {Action} action
   * @param {import("./api.js").Moves[Action]} body
   */
  async #move(action, body) {
    this.#refusal = undefined;
    const refusal = await this.session?.move(action, body);
    if (!refusal) return;
    this.#refusal = { seq: this.#scene?.view.seq ?? -1, text: inWords(refusal), isMistake: true };
    effect("refused");
    this.#redraw();
  }
}
