// What follows the results of an ordinary game: the host deals again, and the guests follow.

import { button, byId, onActivity, setText } from "./dom.js";
import { tellTrouble } from "./results.js";
import { hostName, isHost } from "./words.js";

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
    // The player may have left in another tab.
    const hasLeft = Boolean(view.seats[view.you?.seat ?? 0]?.left);
    const next = hasLeft ? null : view.rematch_id;
    if (next && isHost(view)) return this.#playNext(next);
    setText(
      "results-note",
      hasLeft ? "You have left this table." : whatFollows(view, this.#isBeingRead),
    );
    setText("again", next ? "Join the next game" : "Play Again");
    byId("again").hidden = hasLeft || !(next || isHost(view));
    byId("again").onclick = () => (next ? this.#playNext(next) : this.#startNext());
    if (hasLeft) clearTimeout(this.#timer);
    if (next && !this.#isBeingRead) this.#timer ||= setTimeout(() => this.#playNext(next), LINGER);
  }

  /** The next game is entered when its event comes, as it is for everyone else at the table. */
  async #startNext() {
    button("again").disabled = true;
    await this.#session.seat.post("rematch", {}).catch(tellTrouble);
    button("again").disabled = false;
  }

  /** Someone who has touched the results is reading them, and goes on only when they choose. */
  #keepReading() {
    if (this.#isBeingRead) return;
    this.#isBeingRead = true;
    clearTimeout(this.#timer);
    this.#session.redraw();
  }
}

/**
 * @param {View} view
 * @param {boolean} isBeingRead
 */
function whatFollows(view, isBeingRead) {
  if (view.rematch_id) {
    const sequel = isBeingRead ? "Join when you are ready." : "You will follow in a moment.";
    return `${hostName(view)} has started the next game. ${sequel}`;
  }
  if (isHost(view)) {
    const isShort = view.seats.some((seat) => seat.left);
    return isShort ? "Play Again will open the empty seat, for someone else or the computer." : "";
  }
  // A house bot that took over from the host starts no rematch.
  const hasNoHost = !view.app && (view.seats[0]?.bot || view.seats[0]?.left);
  return hasNoHost ? "" : `If ${hostName(view)} starts another game, you can follow.`;
}
