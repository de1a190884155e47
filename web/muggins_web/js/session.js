// One seat's connection to one game: it hears every event once, in order, and makes the moves.

import { Problem, Seat } from "./api.js";
import { Playback } from "./playback.js";
import { preferences } from "./saved.js";

const LONG_POLL_SECONDS = 25;

/**
 * @typedef {object} Audience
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
  /** The `seq` from which a decision has been sent and not yet answered. */
  #decidedAt = -1;
  /** @type {Promise<unknown>} */
  #lastMove = Promise.resolve();

  /**
   * @param {import("./saved.js").SavedSeat} saved
   * @param {Audience} audience
   */
  constructor(saved, audience) {
    this.saved = saved;
    this.seat = new Seat(saved.gameId, saved.token, this.#leaving.signal);
    this.#audience = audience;
  }

  /** Follows the game until `leave`. Long-polling needs no ticket and resumes by itself. */
  async follow() {
    const { signal } = this.#leaving;
    try {
      this.view = await this.seat.view();
      this.playback = new Playback(this.view, this.#audience.draw, signal);
      this.playback.add({ game: this.view, events: [] });
      await this.followCountSwitch();
      for (;;) await this.#hear(await this.seat.events(this.view.seq, LONG_POLL_SECONDS));
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Problem)) throw error;
      // A store that was restored from a backup may be behind what this page has seen.
      if (error.code === "seq_ahead") this.follow();
      else this.#audience.lose(error);
    }
  }

  leave() {
    this.#leaving.abort();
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
    const seen = this.view?.seq ?? 0;
    if (this.#decidedAt === seen || this.playback?.isPlaying) return;
    const isDecision = action !== "claim" && action !== "muggins";
    if (isDecision) this.#decidedAt = seen;
    const answer = this.#lastMove.then(() => this.#ask(this.seat.post(action, { ...body, seen })));
    this.#lastMove = answer.catch(() => {});
    try {
      return await answer;
    } finally {
      if (isDecision && this.#decidedAt === seen) this.#decidedAt = -1;
    }
  }

  async followCountSwitch() {
    if (!this.view || this.view.result) return;
    await this.#ask(this.seat.setAuto({ count: preferences.count && this.view.allow.auto_count }));
  }

  /** @param {Promise<Update>} request */
  async #ask(request) {
    try {
      await this.#hear(await request);
    } catch (error) {
      if (error instanceof Problem) return error;
      if (!this.#leaving.signal.aborted) throw error;
    }
    return undefined;
  }

  /**
   * One's own moves come twice, in their answers and from the poll, and in either order.
   * @param {Update} update
   * @returns {Promise<void>}
   */
  async #hear({ game, events }) {
    const heard = this.view?.seq ?? 0;
    if (game.seq <= heard) return;
    const fresh = events.filter((event) => event.seq > heard);
    if (fresh[0]?.seq !== heard + 1) return this.#hear(await this.seat.events(heard));
    this.view = game;
    this.playback?.add({ game, events: fresh });
  }
}
