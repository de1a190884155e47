// A seat's or spectator's connection to a game: it hears each event once, in order, and makes moves.
// All that the table draws comes from here: what has been told so far, and the moves on their way.

import { isInvited } from "./account/games.js";
import { Problem, Seat } from "./api.js";
import { Playback } from "./playback.js";
import { pauseIfHidden, untilPlayerIsBack } from "./polling.js";
import { preferences, savedTelling } from "./saved.js";
import { actionsIn } from "./scene.js";
import { hasCompany } from "./words.js";

const LONG_POLL_SECONDS = 25;
// How long results that nobody touches go on listening for a next game.
const WAIT_FOR_REMATCH = 600_000;

/**
 * @typedef {object} Audience
 * @property {(view: View, events: GameEvent[]) => void} hear The game as it is, and what has just
 *   happened, before the story has caught up.
 * @property {(scene: import("./scene.js").Scene) => void} draw
 * @property {(problem: Problem) => void} lose The game is gone, or no longer this seat's.
 */

export class Session {
  #leaving = new AbortController();
  #audience;
  /** @type {Playback | undefined} */
  playback;
  /** @type {View | undefined} The latest, which may be ahead of what the table shows. */
  view;
  /** @type {import("./scene.js").Pending[]} Moves that have yet to be answered, oldest first. */
  #outbox = [];
  /** @type {Promise<unknown>} */
  #lastMove = Promise.resolve();
  /** So that a count which was refused isn't asked for again and again. */
  #countedAt = "";
  #lastNews = Date.now();

  /**
   * @param {import("./saved.js").SavedSeat} saved
   * @param {Audience} audience
   */
  constructor(saved, audience) {
    this.saved = saved;
    this.signal = this.#leaving.signal;
    this.seat = new Seat(saved.gameId, saved.token, this.signal);
    this.#audience = audience;
  }

  /** Follows the game until `leave`, or it has no more news. */
  async follow() {
    try {
      const present = await this.seat.view();
      this.#checkSeated(present);
      // After a reload the story goes on from where it had got to.
      const told = savedTelling(present);
      const isBehind = told && told.seq < present.seq;
      const first = isBehind ? await this.seat.events(told.seq) : { game: present, events: [] };
      this.view = first.game;
      this.#audience.hear(first.game, []);
      this.playback = new Playback(isBehind ? told : present, () => this.redraw(), this.signal);
      this.playback.add(first);
      // The service would count ahead of what the table has shown, so the table asks each time.
      const isCounted = present.you?.auto.count && !present.result && !isInvited(present);
      if (isCounted) await this.#ask(this.seat.stopCounting());
      while (mayHaveNews(this.view)) await this.#hear(await this.#news());
    } catch (error) {
      if (this.signal.aborted) return;
      if (!(error instanceof Problem)) throw error;
      // A store that was restored from a backup may be behind what this page has seen.
      if (error.code === "seq_ahead") this.follow();
      else this.#audience.lose(error);
    }
  }

  /** @returns {Promise<Update>} */
  async #news() {
    if (this.view?.result && Date.now() - this.#lastNews > WAIT_FOR_REMATCH) {
      await untilPlayerIsBack(this.signal);
      this.#lastNews = Date.now();
    }
    await pauseIfHidden(this.#lastNews, this.signal);
    // That a seat is away makes no event, and is learnt when a poll comes back empty.
    const wait = Math.min(LONG_POLL_SECONDS, this.view?.away_seconds ?? LONG_POLL_SECONDS);
    return this.seat.events(this.view?.seq ?? 0, wait);
  }

  leave() {
    this.#leaving.abort();
  }

  redraw() {
    if (!this.playback || this.signal.aborted) return;
    const scene = { ...this.playback.moment, pending: this.#outbox };
    const { view } = scene;
    const count = `${view.seq} ${view.phase}`;
    const isWanted = preferences.count && view.allow.auto_count && count !== this.#countedAt;
    if (isWanted && actionsIn(scene).includes("done")) {
      this.#countedAt = count;
      this.move("done", { claim_all: true });
    } else {
      this.#audience.draw(scene);
    }
  }

  /**
   * Resolves to why the move was refused, if it was. Moves go one at a time and in order, so on a
   * slow network a claim isn't lost behind the one before.
   * @template {keyof import("./api.js").Moves} Action
   * @param {Action} action
   * @param {import("./api.js").Moves[Action]} body
   * @returns {Promise<Problem | undefined>}
   */
  async move(action, body) {
    const seen = this.playback?.moment.view.seq;
    const pending = { action, body };
    const answer = this.#lastMove.then(() => this.#ask(this.seat.post(action, { ...body, seen })));
    this.#lastMove = answer.catch(() => {});
    this.#outbox = [...this.#outbox, pending];
    this.redraw();
    try {
      return await answer;
    } finally {
      this.#outbox = this.#outbox.filter((other) => other !== pending);
      this.redraw();
    }
  }

  /**
   * For what is not a move, and so need not wait for one. Resolves to any refusal.
   * @template {keyof import("./api.js").Moves} Action
   * @param {Action} action
   * @param {import("./api.js").Moves[Action]} body
   */
  tell(action, body) {
    return this.#ask(this.seat.post(action, body));
  }

  /** @param {Promise<Update>} request */
  async #ask(request) {
    try {
      await this.#hear(await request);
    } catch (error) {
      if (error instanceof Problem) return error;
      if (!this.signal.aborted) throw error;
    }
    return undefined;
  }

  /**
   * One's own moves come twice, in their answers and from the poll, and in either order.
   * @param {Update} update
   * @returns {Promise<void>}
   */
  async #hear({ game, events }) {
    this.#checkSeated(game);
    const heard = this.view?.seq ?? 0;
    if (game.seq === heard && whoIsAway(game) !== whoIsAway(this.view)) {
      this.view = game;
      this.redraw();
    }
    if (game.seq <= heard) return;
    const fresh = events.filter((event) => event.seq > heard);
    if (fresh[0]?.seq !== heard + 1) return this.#hear(await this.seat.events(heard));
    this.view = game;
    this.#lastNews = Date.now();
    this.#audience.hear(game, fresh);
    this.playback?.add({ game, events: fresh });
  }

  /**
   * A token that has lost its seat is refused, but a key just becomes a spectator's.
   * @param {View} view
   */
  #checkSeated({ you }) {
    if (you || !this.saved.token) return;
    throw new Problem({ code: "unauthorized", detail: "The key has no seat here" });
  }
}

/** @param {View} [view] */
const whoIsAway = (view) => view?.seats.map((seat) => seat.away).join();

/**
 * After the end there is news only from other people, and only until the next game.
 * @param {View} view
 */
function mayHaveNews(view) {
  return !view.result || (Boolean(view.app || hasCompany(view)) && !view.rematch_id);
}
