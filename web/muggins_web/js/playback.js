// Showing events one at a time, at the player's pace, and then the position they led to.

import { setText, sleep } from "./dom.js";
import { preferences } from "./saved.js";
import { groupsToShow, withCounted, withEvent } from "./scene.js";
import { effect, hush, speak } from "./sound.js";

/** @type {Record<string, number> & {group: number}} Milliseconds at the normal pace. */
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
// After a long absence the player wants the position, not the story.
const LONGEST_STORY = 40;

export class Playback {
  /** @type {Update[]} */
  #queue = [];
  #view;
  #draw;
  #signal;
  #isHurried = false;
  #skipPause = () => {};
  isPlaying = false;

  /**
   * @param {View} view
   * @param {(scene: import("./scene.js").Scene) => void} draw
   * @param {AbortSignal} signal
   */
  constructor(view, draw, signal) {
    this.#view = view;
    this.#draw = draw;
    this.#signal = signal;
  }

  /** @param {Update} update */
  async add(update) {
    this.#queue.push(update);
    if (this.isPlaying) return;
    this.isPlaying = true;
    for (let next = this.#queue.shift(); next; next = this.#queue.shift()) {
      const events = next.events.length > LONGEST_STORY ? [] : next.events;
      for (const event of events) await this.#tell(event, next.game);
      this.#view = next.game;
    }
    this.isPlaying = this.#isHurried = false;
    this.#show([]);
  }

  hurry() {
    if (!this.isPlaying) return;
    this.#isHurried = true;
    this.#skipPause();
    hush();
  }

  /**
   * @param {GameEvent} event
   * @param {View} latest
   */
  async #tell(event, latest) {
    const groups = groupsToShow(this.#view, event);
    for (const group of groups) {
      this.#view = withCounted(this.#view, [group]);
      effect("found");
      await this.#beat(group.say ?? "", group.cards, PAUSES.group, true);
    }

    this.#view = withEvent(this.#view, event, latest);
    const sound = event.type === "scored" && event.points ? "peg" : SOUNDS[event.type];
    if (sound && !this.#isHurried) effect(sound);
    const lit = event.type === "scored" && this.#view.show ? [] : (event.combinations ?? []);
    // Nothing should hold up a player who is in the middle of a decision.
    const isAside =
      ["claimed", "discarded"].includes(event.type) &&
      latest.you?.actions.length &&
      event.seq === latest.seq;
    const isSpoken = !UNSPOKEN.includes(event.type) && !groups.length;
    const pause = isAside ? 0 : (PAUSES[event.type] ?? USUAL_PAUSE);
    await this.#beat(
      event.say,
      lit.flatMap((each) => each.cards),
      pause,
      isSpoken,
    );
  }

  /**
   * @param {string} words
   * @param {readonly string[]} lit
   * @param {number | undefined} pause
   * @param {boolean} isSpoken
   */
  async #beat(words, lit, pause, isSpoken) {
    if (this.#signal.aborted) return;
    setText("commentary", words);
    const speech = isSpoken && !this.#isHurried ? speak(words) : null;
    if (!pause) return;
    this.#show(lit);
    if (this.#isHurried) return;
    const rest = sleep(pause * (preferences.pace === "quick" ? QUICK : 1));
    await new Promise((resume) => {
      this.#skipPause = () => resume(null);
      Promise.all([rest, speech]).then(resume);
    });
  }

  /** @param {readonly string[]} lit */
  #show(lit) {
    if (!this.#signal.aborted) this.#draw({ view: this.#view, isLive: !this.isPlaying, lit });
  }
}
