// What follows the results of a tournament's game: the next opens once they have been seen.

import { byId, onActivity, setText } from "../dom.js";
import { seatsAside } from "../saved.js";
import { gameInWords } from "./counted.js";
import { yourGame, yourPlace, yourWait } from "./wording.js";

const LINGER = 10_000;
// Someone who touches the results is reading them. But an opponent is waiting, so not for ever.
const READING = 45_000;

export class Interval {
  #hall;
  #isBeingRead = false;
  #timer = 0;
  #next = "";

  /**
   * @param {import("../session.js").Session} session
   * @param {import("./hall.js").Hall} hall
   */
  constructor(session, hall) {
    this.#hall = hall;
    onActivity(() => {
      this.#isBeingRead = true;
      this.#wait();
    }, session.signal);
    session.signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** @param {View} view */
  update(view) {
    const { view: known, problem } = this.#hall.feed ?? {};
    // The tournament hears of the result a moment after the table does.
    const tournament = problem || known?.you?.game_id === view.id ? undefined : known;
    const next = tournament?.you?.game_id ?? "";
    const note = tournament && (next ? yourGame(tournament) : yourWait(tournament));
    const pairing = tournament?.pairings.find(({ game_ids: ids }) => ids.includes(view.id));
    // Forfeits come after the games that were dealt, so the two lists are in step.
    const game = pairing?.game_ids.indexOf(view.id) ?? 0;
    const counted = tournament && pairing && gameInWords(tournament, pairing, game);
    setText("counted-as", counted ? `For the tournament: ${counted}` : "");
    const kept = seatsAside().length ? " Your game against the computer is in the menu." : "";
    setText("series", tournament ? yourPlace(tournament) : "");
    setText(
      "results-note",
      problem
        ? "The tournament has been deleted."
        : `${note ?? ""}${next && " It opens by itself."}${kept}`,
    );
    setText("again", "Next game");
    byId("again").hidden = !next;
    byId("again").onclick = () => this.#hall.play();
    byId("to-standings").hidden = Boolean(problem);
    byId("to-standings").classList.toggle("primary", !next);
    byId("to-menu").hidden = !problem;
    if (next === this.#next) return;
    this.#next = next;
    this.#wait();
  }

  #wait() {
    clearTimeout(this.#timer);
    if (!this.#next) return;
    const goOn = () => (document.querySelector("dialog[open]") ? this.#wait() : this.#hall.play());
    this.#timer = setTimeout(goOn, this.#isBeingRead ? READING : LINGER);
  }
}
