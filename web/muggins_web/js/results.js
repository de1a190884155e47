// The end of a game: who won, and who has left.

import { OWN_KEY } from "./account/stored.js";
import { Problem } from "./api.js";
import { button, byId, html, setText, showScreen } from "./dom.js";
import { showProfiles, showRatingChange } from "./meeting/outcome.js";
import { inWords } from "./problems.js";
import { reportOn } from "./report.js";
import { showReview } from "./review.js";
import { hasDatabase, isAway } from "./service.js";
import { leavers, listed, nameOf, sideName, withWholeScores } from "./words.js";

/** @type {Record<string, string>} */
const REASONS = {
  resigned: "Won by resignation.",
  abandoned: "Won by forfeit.",
  timeout: "Won on time.",
};
/** @type {Record<string, string>} */
const FAILINGS = { timeout: "ran out of time", abandoned: "stayed away too long" };

export class Results {
  #session;
  #sequel;

  /**
   * @param {View} view
   * @param {import("./session.js").Session} session
   * @param {{update: (view: View) => void}} sequel Shows the way on to the next game.
   */
  constructor(view, session, sequel) {
    this.#session = session;
    this.#sequel = sequel;

    showOutcome(view, !isAway() || session.saved.token === OWN_KEY);
    button("again").disabled = false;
    byId("open-review").hidden = byId("to-standings").hidden = true;
    byId("to-menu").hidden = false;
    byId("report").replaceChildren();
    for (const line of ["counted-as", "rating-change"]) setText(line, "");
    byId("seek-again").hidden = !session.saved.isSought;
    showProfiles(view);
    showScreen("results");
    byId("winner").focus();
    if (view.deal_number) this.#report(view).catch(tellTrouble);
    const name = view.you && view.seats[view.you.seat]?.name;
    if (view.rated && name) showRatingChange(view, name, session).catch(tellTrouble);
  }

  /**
   * People leave, and the host starts the next game, after the end.
   * @param {View} view
   */
  update(view) {
    const takeovers = leavers(view).map((name) => `${name} left, and the computer took over.`);
    setText("who-left", [...takeovers, whoLeft(view)].join(" ").trim());
    this.#sequel.update(view);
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
  }
}

/**
 * @param {View} view
 * @param {boolean} hasResults Whether the seat is one whose games are kept.
 */
function showOutcome(view, hasResults) {
  const { by = [], reason = "", kind, games_won: worth = 0, counted } = view.result ?? {};
  const isInTournament = Boolean(view.tournament_id);
  // A tournament gives a game that never got going to whoever stayed, as a plain win.
  const [quitter = 0, ...others] = new Set(by.map((seat) => view.seats[seat]?.side));
  const stayer = isInTournament && by.length && !others.length ? 1 - quitter : null;
  const isWalkover = isInTournament && by.length > 0 && view.deal_number < 2 && !view.starter;
  const winner = isWalkover ? stayer : (view.result?.winner ?? stayer);
  const isMine = view.you && winner === view.seats[view.you.seat]?.side;
  const wins = `${sideName(view, winner ?? 0)} ${view.seats.length > view.sides.length ? "win" : "wins"}`;
  const isStandInsWin = view.seats.some((seat) => seat.stands_in_for && seat.side === winner);
  const isLeftOut = hasDatabase() && view.you && !counted;
  const isOutsideSeries =
    isInTournament || isStandInsWin || (view.recorded && hasResults && isLeftOut);
  const counts = isOutsideSeries ? "" : ` It counts as ${worth} games.`;
  const isWithdrawal = isInTournament && by.some((seat) => view.seats[seat]?.left);
  const isBig = worth > 1 && !isWalkover && !isWithdrawal;
  const big = isBig ? `A ${kind?.replace("_", " ")}!${counts}` : "";
  const scores = view.sides.map((side) => side.score).sort((a, b) => b - a);
  // A series is between those who began the game, and not with the computer that took over.
  const began = {
    ...view,
    seats: view.seats.map((seat) =>
      seat.stands_in_for ? { ...seat, name: seat.stands_in_for, kind: null } : seat,
    ),
  };
  const series = view.sides.flatMap((side, number) => [
    number ? " " : "Games won — ",
    html(
      "span",
      { class: "tally" },
      sideName(began, number),
      html("span", { class: "unbroken" }, `: ${side.series}${view.sides[number + 1] ? " ·" : ""}`),
    ),
  ]);
  const why =
    view.recorded && hasResults
      ? `It ended before everyone had discarded, so it ${isInTournament ? "counts in this tournament but not in Game statistics" : "doesn’t count"}.`
      : "This game isn’t kept in Game statistics.";

  const isOff = winner === null;
  setText("winner", isOff ? "The game was called off" : isMine ? "You win!" : wins);
  const how = `${REASONS[reason] ?? `${scores.join(" to ")}.`} ${big}`.trim();
  const ifOff = isInTournament
    ? "It counts as a loss for both."
    : view.deal_number || neverCame(view)
      ? "It counts for nobody."
      : "";
  setText("final", isOff ? ifOff : withWholeScores(how));
  byId("series").replaceChildren(
    ...(isOff && view.sides.every((side) => !side.series) ? [] : series),
  );
  setText("uncounted", isLeftOut && !isOff ? why : "");
}

/**
 * A clock would otherwise have given the game a winner.
 * @param {View} view
 */
const neverCame = ({ result, clock, away_seconds: mayCallOff, tournament_id: tournament }) =>
  result?.reason === "abandoned" && Boolean(clock) && !mayCallOff && !tournament;

/** @param {View} view */
function whoLeft(view) {
  const { by = [], reason = "" } = view.result ?? {};
  const taken = [...view.seats.keys()].filter((seat) => view.seats[seat]?.name);
  const others = taken.filter((seat) => seat !== view.you?.seat);
  const gone = others.filter((seat) => view.seats[seat]?.left);
  const beaten = others.filter((seat) => by.includes(seat) && !gone.includes(seat));
  /** @param {number[]} seats */
  const names = (seats) => listed(seats.map((seat) => nameOf(view, seat)));
  const failing = neverCame(view) ? "never came" : (FAILINGS[reason] ?? "gave up");
  return [
    beaten.length && `${names(beaten)} ${failing}.`,
    gone.length && `${names(gone)} ${gone.length > 1 ? "have" : "has"} left the table.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {unknown} error */
export function tellTrouble(error) {
  if (error instanceof Problem) setText("results-note", inWords(error));
  else if (error && !(error instanceof DOMException)) throw error; // That one is the player leaving.
}
