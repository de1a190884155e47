// Being at a tournament: following it, showing it, and sending the player to each game in turn.

import { account, OWN_KEY, ownKey } from "../account/stored.js";
import { ask } from "../asking.js";
import { callPlayer } from "../attention.js";
import { depart } from "../departures.js";
import { byId, showScreen } from "../dom.js";
import { inTournamentWords } from "../problems.js";
import { savedSeat } from "../saved.js";
import { effect } from "../sound.js";
import { changes } from "./acting.js";
import { openDoor, setUpDoor } from "./door.js";
import { adopt, withdraw } from "./entering.js";
import { currentId, entryFor, forgetEntriesOf, makeCurrent, saveEntry } from "./entries.js";
import { Feed } from "./feed.js";
import { drawTournament, resetTournament } from "./page.js";
import { isScored, mayBeCalled } from "./progress.js";

// Long enough to see who is next.
const BEFORE_A_GAME = 7000;
const TAKEN = "Another phone has joined under your name. To report from this one, join again.";

/**
 * @typedef {object} Doors
 * @property {() => void} standUp Stops showing any game.
 * @property {(gameId: string, entry: import("./entries.js").Entry) => void} play
 * @property {() => void} resume Goes back to the saved seat.
 * @property {() => void} redraw For whatever else shows something of the tournament.
 * @property {(error?: string) => void} toMenu
 */

export class Hall {
  #doors;
  #isShown = false;
  /** The account's key when the feed began. */
  #key = "";
  #isWatching = false;
  #opening = { gameId: "", wasShown: false, timer: 0 };
  /** @type {Feed | undefined} Of the tournament on screen, or else of the one the device is in. */
  feed;

  /** @param {Doors} doors */
  constructor(doors) {
    this.#doors = doors;
    for (const id of ["resume-tournament", "to-standings", "summons"]) {
      byId(id).addEventListener("click", () => this.show());
    }
    byId("play-now").addEventListener("click", () => this.play());
    byId("withdraw").addEventListener("click", () => this.#withdraw());
    byId("leave-hall").addEventListener("click", () => doors.toMenu());
    setUpDoor((id) => this.show(id));
    changes.addEventListener("made", () => this.feed?.catchUp());
    addEventListener("resize", () => this.#isWatching && this.#update());
  }

  /**
   * @param {string} id
   * @param {boolean} isWatching With none of the device's tokens, as on a television.
   * @param {import("./door.js").Attempt} [attempt]
   */
  show(id = this.feed?.id ?? currentId(), isWatching = false, attempt = undefined) {
    this.#doors.standUp();
    const { token, organiser } = entryFor(id);
    if (!isWatching && (token || organiser) && !currentId()) makeCurrent(id);
    history.replaceState(null, "", `#${isWatching ? "watch" : "tournament"}/${id}`);
    this.#setShown(true, isWatching);
    openDoor(id, attempt);
    resetTournament();
    showScreen("tournament");
    this.#follow(id);
  }

  /**
   * Another screen is showing: keep up with the player's own tournament behind it.
   * @param {string} id
   */
  stepOut(id = currentId()) {
    this.#setShown(false, false);
    this.#follow(id);
  }

  /** Someone who has just signed in may have a part in it. */
  followAgain() {
    if (this.#key !== (account()?.key ?? "")) this.#follow(this.feed?.id ?? "");
  }

  /** The menu needs no way back to a tournament in which the player has no more part. */
  forgetIfOver() {
    const { id, view, problem } = this.feed ?? {};
    if (id !== currentId() || this.#isWatching) return;
    const hasLeft = view?.you?.status === "withdrawn" && !entryFor(id).organiser;
    if (problem || view?.status === "finished" || hasLeft) makeCurrent("");
  }

  play() {
    if (!this.feed || !this.#gameId) return;
    makeCurrent(this.feed.id);
    this.#doors.play(this.#gameId, entryFor(this.feed.id));
  }

  /**
   * @param {import("../saved.js").SavedSeat} seat In one of the tournament's games.
   * @param {boolean} isForGood
   */
  giveUp(seat, isForGood) {
    const { tournamentId: id = "", gameId } = seat;
    saveEntry({ id, givenUp: gameId });
    if (isForGood) withdraw(id);
    else depart(seat);
    this.show(id);
  }

  /** The game that the player has to play now. */
  get #gameId() {
    const { id = "", view, problem } = this.feed ?? {};
    const gameId = problem || view?.you?.status !== "entered" ? "" : (view.you.game_id ?? "");
    return gameId === entryFor(id).givenUp ? "" : gameId;
  }

  /**
   * @param {boolean} isShown
   * @param {boolean} isWatching
   */
  #setShown(isShown, isWatching) {
    this.#isShown = isShown;
    this.#isWatching = isWatching;
    document.body.classList.toggle("watching", isWatching);
  }

  /** @param {string} id */
  #follow(id) {
    const [entry, isWatching, key] = [entryFor(id), this.#isWatching, account()?.key ?? ""];
    const token = isWatching ? undefined : (entry.token ?? entry.organiser ?? ownKey());
    const { feed } = this;
    const isSame = feed?.id === id && feed.token === token && feed.isUnattended === isWatching;
    if (!isSame || this.#key !== key) {
      this.#key = key;
      this.feed?.stop();
      const onChange = () => {
        if (token === OWN_KEY && this.feed?.view) adopt(this.feed.view);
        this.#update();
        this.#doors.redraw();
      };
      this.feed = id ? new Feed(id, token, isWatching, onChange) : undefined;
    }
    this.#update();
  }

  #update() {
    const { id, token, view, problem } = this.feed ?? {};
    const [gameId, seat, isShown] = [this.#gameId, savedSeat(), this.#isShown];
    const isSeated = Boolean(seat && !seat.isOver);
    const isOwnSeat = Boolean(id) && seat?.tournamentId === id;
    const wasClaimed = problem?.code === "unauthorized" && entryFor(id ?? "").onlyReports;
    if (problem && id === currentId()) makeCurrent("");
    // Or its code would lead back to the same dead end.
    if (problem?.code === "unauthorized" && token && token !== OWN_KEY) forgetEntriesOf(token);
    byId("open-tournament").hidden = byId("resume-tournament").hidden =
      !id || isShown || Boolean(problem);
    byId("summons").hidden = !gameId || isShown || isOwnSeat;
    callPlayer("tournament", gameId && gameId !== seat?.gameId ? "Your game is ready" : "");

    // A game against the computer can wait. One with people isn't given up without asking.
    const isSolo = isSeated && Boolean(seat?.isSolo);
    const isOpening = (isSolo || (isShown && !isSeated)) && gameId !== seat?.gameId;
    this.#openSoon(isOpening ? gameId : "");
    if (!isShown) return;
    if (problem) return this.#doors.toMenu(wasClaimed ? TAKEN : inTournamentWords(problem));
    if (!id || !view) return;
    if (mayBeCalled(view) && id !== currentId()) makeCurrent(id);
    // The game ended while the player was looking here, and they have yet to see how.
    if (view.you && isSeated && isScored(view, seat?.gameId)) return this.#doors.resume();

    const isBegun = gameId === seat?.gameId;
    drawTournament(view, {
      isWatching: this.#isWatching,
      isOrganiser: !this.#isWatching && Boolean(entryFor(id).organiser),
      game: !gameId ? "" : isBegun ? "begun" : isOpening ? "opening" : "ready",
      hasSoloGame: isSolo,
    });
  }

  /**
   * Someone who is playing the computer is brought here first, to see who is next.
   * @param {string} gameId
   */
  #openSoon(gameId) {
    const wasShown = this.#isShown;
    if (gameId === this.#opening.gameId && wasShown === this.#opening.wasShown) return;
    clearTimeout(this.#opening.timer);
    this.#opening = { gameId, wasShown, timer: 0 };
    if (!gameId) return;
    effect("peg");
    const open = () => {
      const isBusy = document.querySelector("dialog[open]") || (!wasShown && byId("table").hidden);
      if (isBusy) this.#opening.timer = setTimeout(open, BEFORE_A_GAME);
      else if (wasShown) this.play();
      else this.show();
    };
    this.#opening.timer = setTimeout(open, BEFORE_A_GAME);
  }

  async #withdraw() {
    const { id = "", view } = this.feed ?? {};
    const answer = await ask({
      title: "Withdraw from the tournament?",
      text:
        view?.status === "entering"
          ? "You can enter again while entries are open."
          : "You lose any game that you are in, and forfeit the rest. There is no way back in.",
      stay: "Stay in it",
      choices: { withdraw: "Withdraw" },
    });
    if (!answer) return;
    withdraw(id, this.#gameId);
    this.#update();
  }
}
