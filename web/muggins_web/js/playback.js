// Showing events one at a time, at the player's pace, and then the position they led to.

import { sleep } from "./dom.js";
import { preferences, saveTelling } from "./saved.js";
import { callsAfter, groupsToShow, withCounted, withEvent } from "./scene.js";
import { effect, hush, speak } from "./sound.js";
import { nameOf } from "./words.js";

/** @type {Record<string, number> & {group: number, call: number}} Milliseconds at the normal pace. */
const PAUSES = {
  cut_for_deal: 1100,
  discarded: 350,
  starter: 1000,
  claimed: 900,
  scored: 1200,
  reset: 250,
  missed: 2600,
  finished: 1500,
  group: 1100,
  call: 1400,
};
const USUAL_PAUSE = 750;
const QUICK = 0.45;
const UNSPOKEN = ["discarded", "reset", "shown"];
/** @type {Record<string, Parameters<typeof effect>[0]>} */
const SOUNDS = {
  cut_for_deal: "card",
  dealt: "deal",
  discarded: "card",
  starter: "card",
  played: "card",
  claimed: "found",
  finished: "end",
};
// After a long absence the player hears only the end of the story.
const LONGEST_STORY = 30;
// More events than the count of one hand can make.
const LONGEST_SHOW = 60;

/** @param {View} view */
const decisionIn = (view) => [view.deal_number, view.phase, view.show?.cards].join(" ");

export class Playback {
  /** @type {Update[]} */
  #queue = [];
  #redraw;
  #signal;
  #isPlaying = false;
  #isHurried = false;
  #skipPause = () => {};
  /** @type {import("./scene.js").Moment} */
  moment;

  /**
   * @param {View} view
   * @param {() => void} redraw
   * @param {AbortSignal} signal
   */
  constructor(view, redraw, signal) {
    this.moment = { view, isLive: false, lit: [], words: "", calls: [] };
    this.#redraw = redraw;
    this.#signal = signal;
  }

  /** @param {Update} update */
  async add(update) {
    this.#queue.push(update);
    if (this.#isPlaying) return;
    this.#isPlaying = true;
    for (let next = this.#queue.shift(); next; next = this.#queue.shift()) {
      for (const event of next.events) {
        if (this.#signal.aborted) return;
        await this.#tell(event, next.game);
        if (!this.moment.isLive) this.#remember();
      }
      this.#change({ view: next.game });
    }
    this.#isPlaying = this.#isHurried = false;
    this.#change({ isLive: true, lit: [] });
    this.#remember();
    this.#redraw();
  }

  /**
   * Learns of the calls of muggins that were made before this page began to listen.
   * @param {import("./api.js").Seat} seat
   */
  async recallCalls(seat) {
    const { view } = this.moment;
    const { events } = await seat.events(Math.max(0, view.seq - LONGEST_SHOW));
    if (decisionIn(this.moment.view) !== decisionIn(view)) return;
    const earlier = events.filter(({ seq }) => seq <= view.seq).reduce(callsAfter, []);
    this.#change({ calls: [...earlier, ...this.moment.calls] });
  }

  hurry() {
    if (!this.#isPlaying) return;
    this.#isHurried = true;
    this.#skipPause();
    hush();
  }

  /** @param {Partial<import("./scene.js").Moment>} changes */
  #change(changes) {
    this.moment = { ...this.moment, ...changes };
  }

  #remember() {
    // What is kept is the player's own game, which watching another mustn't replace.
    if (!this.#signal.aborted && this.moment.view.you) saveTelling(this.moment.view);
  }

  /**
   * @param {GameEvent} event
   * @param {View} latest
   */
  async #tell(event, latest) {
    const { view } = this.moment;
    // A phrase has been heard already, and is no part of the story.
    if (event.type === "said") return this.#change({ view: { ...view, seq: event.seq } });
    const isLongAgo = latest.seq - event.seq >= LONGEST_STORY;
    // Nothing should hold up a player who is in the middle of a decision.
    const isAside =
      (event.type === "discarded" || (event.type === "claimed" && event.seat === view.you?.seat)) &&
      Boolean(latest.you?.actions.length) &&
      decisionIn(latest) === decisionIn(view);

    const groups = isLongAgo ? [] : groupsToShow(view, event);
    const isMuggins = event.source === "muggins";
    this.#change({ calls: callsAfter(this.moment.calls, event) });
    // A call that the service made for a seat comes as one event, with its points already pegged.
    if (isMuggins && groups.length) {
      await this.#beat(`“Muggins!” calls ${nameOf(view, event.seat ?? 0)}.`, [], PAUSES.call, true);
    }
    for (const group of groups) {
      this.#change({ view: withCounted(this.moment.view, [group]) });
      if (!this.#isHurried) effect("found");
      await this.#beat(group.say ?? "", group.cards, PAUSES.group, true);
    }
    this.#change({ view: withEvent(this.moment.view, event, latest) });
    if (isLongAgo) return this.#change({ isLive: false });

    const sound = event.type === "scored" && event.points ? "peg" : SOUNDS[event.type];
    if (sound && !this.#isHurried) effect(sound);
    const lit = event.type === "scored" && view.show ? [] : (event.combinations ?? []);
    await this.#beat(
      event.say,
      lit.flatMap((each) => each.cards),
      isAside || view.result ? 0 : (PAUSES[event.type] ?? USUAL_PAUSE),
      !UNSPOKEN.includes(event.type) && (isMuggins || !groups.length),
    );
  }

  /**
   * @param {string} words
   * @param {readonly string[]} lit
   * @param {number} pause
   * @param {boolean} isSpoken
   */
  async #beat(words, lit, pause, isSpoken) {
    if (this.#signal.aborted) return;
    this.#change({ words });
    const speech = isSpoken && !this.#isHurried ? speak(words) : null;
    if (!pause) return;
    this.#change({ lit, isLive: false });
    this.#redraw();
    if (this.#isHurried) return;
    const rest = sleep(pause * (preferences.pace === "quick" ? QUICK : 1));
    await new Promise((resume) => {
      this.#skipPause = () => resume(null);
      Promise.all([rest, speech]).then(resume);
    });
  }
}
