// One tournament, kept up to date. All that is drawn of it comes from here.

import { Problem, TournamentRoutes } from "../api.js";
import { sleep } from "../dom.js";
import { pauseIfHidden, untilPlayerIsBack } from "../polling.js";

// Where streams are refused or broken, this is how often the tournament is read instead.
const PAUSE = 2000;
// A stream ends with its tournament, which a correction may change or open again.
const AFTER_THE_END = 10_000;

export class Feed {
  #stopping = new AbortController();
  #onChange;
  /** @type {Tournament | undefined} */
  view;
  /** @type {Problem | undefined} Why it can't be followed any longer. */
  problem;

  /**
   * @param {string} id
   * @param {string | undefined} token
   * @param {boolean} isUnattended As a television is. Others look again when they are touched.
   * @param {() => void} onChange
   */
  constructor(id, token, isUnattended, onChange) {
    this.id = id;
    this.token = token;
    this.isUnattended = isUnattended;
    this.#onChange = onChange;
    this.#follow();
  }

  stop() {
    this.#stopping.abort();
  }

  /** After a change of this device's own, which no stream will bring once it is over. */
  catchUp() {
    if (this.view?.status !== "finished") return;
    this.stop();
    this.#stopping = new AbortController();
    this.#follow();
  }

  async #follow() {
    const { signal } = this.#stopping;
    const routes = new TournamentRoutes(this.id, this.token, signal);
    let lastNews = Date.now();
    const isOver = () => this.view?.status === "finished";
    /** @param {Tournament} view */
    const hear = (view) => {
      if (isOver() && JSON.stringify(view) === JSON.stringify(this.view)) return;
      if (view.you?.game_id !== this.view?.you?.game_id) lastNews = Date.now();
      this.view = view;
      this.#onChange();
    };
    try {
      // A stream just ends, so it takes a plain request to learn why.
      for (;;) {
        hear(await routes.view());
        if (!isOver()) await routes.stream(hear);
        if (!document.hidden) await sleep(PAUSE);
        if (signal.aborted) return;
        // Only an entrant can be called to a game.
        if (!isOver() && this.view?.you?.status === "entered")
          await pauseIfHidden(lastNews, signal);
        else if (document.hidden) await untilPlayerIsBack(signal);
        else if (isOver()) await untilPlayerIsBack(signal, this.isUnattended ? AFTER_THE_END : 0);
      }
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Problem)) throw error;
      this.problem = error;
      this.#onChange();
    }
  }
}
