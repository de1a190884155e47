// What follows the results of an ordinary game: anyone may ask for another, the host deals
// again, and the guests follow.

import { button, byId, onActivity, setText } from "./dom.js";
import { tellTrouble } from "./results.js";
import { hostName, isHost, listed, nameOf } from "./words.js";

// A guest has this long with the results before following into a game that has been started.
const LINGER = 10_000;

export class Rematch {
  #session;
  #playNext;
  #isBeingRead = false;
  #timer = 0;

  /**
   * @param {import("./session.js").Session} session
   * @param {(gameId: string) => void} playNext
   */
  constructor(session, playNext) {
    this.#session = session;
    this.#playNext = playNext;
    onActivity(() => this.#keepReading(), session.signal);
    session.signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** @param {View} view */
  update(view) {
    // The player may have left in another tab, or been away when the game was called off.
    const hasLeft = Boolean(view.seats[view.you?.seat ?? 0]?.left);
    const next = hasLeft ? null : view.rematch_id;
    if (next && isHost(view)) return this.#playNext(next);
    // There is no use in waiting for a stranger who has gone.
    const isGone = view.result?.winner === null || view.seats.some((seat) => seat.left);
    const isOver = Boolean(this.#session.saved.isSought) && isGone && !next;
    byId("seek-again").classList.toggle("primary", isOver);
    setText("results-note", isOver ? "" : whatFollows(view, this.#isBeingRead));
    const [words, act] = this.#wayOn(view);
    setText("again", words);
    byId("again").hidden = isOver || !words;
    byId("again").onclick = async () => {
      button("again").disabled = true;
      await act().catch(tellTrouble);
      button("again").disabled = false;
    };
    if (hasLeft) clearTimeout(this.#timer);
    if (next && !this.#isBeingRead) this.#timer ||= setTimeout(() => this.#goOnAlone(next), LINGER);
  }

  /**
   * What the button says and does. With no words there is none.
   * @param {View} view
   * @returns {[string, () => Promise<unknown>]}
   */
  #wayOn(view) {
    const { left, offers_rematch: hasOffered } = view.seats[view.you?.seat ?? 0] ?? {};
    const next = view.rematch_id;
    const tell = (/** @type {"return" | "offer_rematch"} */ action) => async () =>
      tellTrouble(await this.#session.tell(action, {}));
    if (left) return [next ? "" : "Back to the table", tell("return")];
    if (next) return ["Join the next game", async () => this.#playNext(next)];
    if (isHost(view)) return ["Play Again", () => this.#startNext()];
    return [hasOffered || hasNoHost(view) ? "" : "Ask to play again", tell("offer_rematch")];
  }

  async #startNext() {
    const { game } = await this.#session.seat.post("rematch", {});
    // The poll may have brought the news first.
    if (!this.#session.signal.aborted) this.#playNext(game.id);
  }

  /** @param {string} next */
  #goOnAlone(next) {
    // Nobody has seen the results of a hidden page yet.
    if (document.hidden) this.#keepReading();
    else this.#playNext(next);
  }

  /** Someone who has touched the results is reading them, and goes on only when they choose. */
  #keepReading() {
    if (this.#isBeingRead) return;
    this.#isBeingRead = true;
    clearTimeout(this.#timer);
    this.#session.redraw();
  }
}

/** @param {View} view */
const hasNoHost = ({ app, seats: [host] }) => !app && Boolean(host?.bot || host?.left);

/**
 * @param {View} view
 * @param {boolean} isBeingRead
 */
function whatFollows(view, isBeingRead) {
  const own = view.you?.seat ?? 0;
  if (view.seats[own]?.left) {
    const wasAway = view.result?.reason === "abandoned" && view.result.by.includes(own);
    const next = view.rematch_id ? ` To play again, ask ${hostName(view)} for the new code.` : "";
    return `${wasAway ? "It was called off while you were away." : "You have left this table."}${next}`;
  }
  if (view.rematch_id) {
    const sequel = isBeingRead ? "Join when you are ready." : "You will follow in a moment.";
    return `${hostName(view)} has started the next game. ${sequel}`;
  }
  if (hasNoHost(view)) {
    return "Only whoever started the game can deal again, and they have gone. To play on, start a new game from the Menu.";
  }
  const keen = [...view.seats.keys()].filter((x) => x !== own && view.seats[x]?.offers_rematch);
  const offers = keen.length
    ? `${listed(keen.map((seat) => nameOf(view, seat)))} would like to play again. `
    : "";
  if (isHost(view)) {
    const isShort = view.seats.some((seat) => seat.left || seat.stands_in_for);
    const opens = "Play Again will open the empty seat, for them, someone else or the computer.";
    return `${offers}${isShort ? opens : ""}`.trim();
  }
  return view.seats[own]?.offers_rematch
    ? `${offers}You have asked ${hostName(view)} for another game.`
    : `${offers}If ${hostName(view)} starts another game, you can follow.`;
}
