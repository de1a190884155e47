// The end of a game: who won, who has left, and the way on to the next.

import { Problem } from "./api.js";
import { button, byId, setText, showScreen } from "./dom.js";
import { inWords } from "./problems.js";
import { reportOn } from "./report.js";
import { showReview } from "./review.js";
import { hostName, isHost, isolated, listed, nameOf, sideName } from "./words.js";

/** @type {Record<string, string>} */
const REASONS = { resigned: "Won by resignation.", timeout: "Won on time." };
// A guest has this long with the results before following into a game that has been started.
const LINGER = 10_000;

export class Results {
  #session;
  #playNext;
  #isBeingRead = false;
  #timer = 0;
  /** @type {string[]} */
  #takeovers = [];

  /**
   * @param {View} view
   * @param {import("./session.js").Session} session
   * @param {(gameId: string) => void} playNext
   */
  constructor(view, session, playNext) {
    this.#session = session;
    this.#playNext = playNext;
    const { signal } = session;
    for (const sign of ["pointerdown", "wheel", "keydown"]) {
      addEventListener(sign, () => this.#keepReading(), { signal, passive: true });
    }
    signal.addEventListener("abort", () => clearTimeout(this.#timer));

    showOutcome(view);
    button("again").disabled = false;
    byId("open-review").hidden = true;
    byId("report").replaceChildren();
    showScreen("results");
    byId("winner").focus();
    if (view.deal_number) this.#report(view).catch(tell);
  }

  /**
   * People leave, and the host starts the next game, after the end.
   * @param {View} view
   */
  update(view) {
    // The player may have left in another tab.
    const hasLeft = Boolean(view.seats[view.you?.seat ?? 0]?.left);
    const next = hasLeft ? null : view.rematch_id;
    if (next && isHost(view)) return this.#playNext(next);
    setText("who-left", [...this.#takeovers, whoLeft(view)].join(" ").trim());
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
    await this.#session.seat.post("rematch", {}).catch(tell);
    button("again").disabled = false;
  }

  /** Someone who has touched the results is reading them, and goes on only when they choose. */
  #keepReading() {
    if (this.#isBeingRead) return;
    this.#isBeingRead = true;
    clearTimeout(this.#timer);
    this.#session.redraw();
  }

  /** @param {View} view */
  async #report(view) {
    const { seat, saved } = this.#session;
    const [analysis, replay, { events }] = await Promise.all([
      seat.analysis(),
      seat.replay(),
      seat.events(0),
    ]);
    /** @type {(whose: number, seq?: number) => void} */
    const openReview = (whose, seq) => showReview(view, replay, analysis, whose, seq);
    byId("open-review").onclick = () => openReview(view.you?.seat ?? 0);
    byId("open-review").hidden = false;
    byId("report").replaceChildren(...reportOn(view, events, analysis, saved, openReview));
    this.#takeovers = events
      .filter((event, at) => event.type === "left" && events[at + 1]?.type === "took_over")
      .map(({ name }) => `${isolated(name ?? "")} left, and the computer took over.`);
    this.#session.redraw();
  }
}

/** @param {View} view */
function showOutcome(view) {
  const { winner = null, reason = "", kind, games_won: worth = 0, counted } = view.result ?? {};
  const isMine = winner === view.seats[view.you?.seat ?? 0]?.side;
  const wins = `${sideName(view, winner ?? 0)} ${view.seats.length > view.sides.length ? "win" : "wins"}`;
  const big = worth > 1 ? `A ${kind?.replace("_", " ")}! It counts as ${worth} games.` : "";
  const scores = view.sides.map((side) => side.score).sort((a, b) => b - a);
  const series = view.sides.map((side, number) => `${sideName(view, number)}: ${side.series}`);
  const why = view.recorded
    ? "It ended before everyone had discarded, so it counts in this series but not in Game statistics."
    : "This game isn’t kept in Game statistics.";

  const isOff = winner === null;
  setText("winner", isOff ? "The game was called off" : isMine ? "You win!" : wins);
  setText("final", isOff ? "" : `${REASONS[reason] ?? `${scores.join(" to ")}.`} ${big}`.trim());
  setText("series", isOff && !view.previous_id ? "" : `Games won — ${series.join(" · ")}`);
  setText("uncounted", isOff || counted ? "" : why);
}

/** @param {View} view */
function whoLeft(view) {
  const { by = [], reason } = view.result ?? {};
  const others = [...view.seats.keys()].filter((seat) => seat !== view.you?.seat);
  const gone = others.filter((seat) => view.seats[seat]?.left);
  const beaten = others.filter((seat) => by.includes(seat) && !gone.includes(seat));
  /** @param {number[]} seats */
  const names = (seats) => listed(seats.map((seat) => nameOf(view, seat)));
  return [
    beaten.length && `${names(beaten)} ${reason === "timeout" ? "ran out of time" : "gave up"}.`,
    gone.length && `${names(gone)} ${gone.length > 1 ? "have" : "has"} left the table.`,
  ]
    .filter(Boolean)
    .join(" ");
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

/** @param {unknown} error */
function tell(error) {
  if (error instanceof Problem) setText("results-note", inWords(error));
  else if (!(error instanceof DOMException)) throw error; // That one is the player leaving.
}
