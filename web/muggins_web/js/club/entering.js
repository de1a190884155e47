// Entering a result from a real board, and amending one.

import { html } from "../dom.js";
import { dayOf, timeOn, today } from "./days.js";
import { fillIn } from "./dialog.js";
import { attempt, tell } from "./notices.js";
import { amendResult, enterResult } from "./routes.js";
import { scoresheet } from "./scoresheet.js";
import { headline } from "./wording.js";

/** @typedef {import("./scoresheet.js").Sheet} Sheet */
/** @typedef {import("./parts.js").Visit} Visit */

// Midday is the same day in the most time zones.
const HOUR_PLAYED = 12;

/** @type {WeakMap<Visit, Sheet>} A pile of cards shares its day and its kind of game. */
const lastEntered = new WeakMap();

/** @type {(like?: Sheet) => Sheet} */
const blankSheet = (like) => ({
  names: like?.names.map(() => "") ?? ["", ""],
  scores: [],
  walkover: null,
  target: like?.target ?? 121,
  day: like?.day ?? today(),
});

/** @type {(sheet: Sheet) => Schemas["AmendResultRequest"]} */
const outcomeOf = ({ scores, walkover }) =>
  walkover === null ? { scores } : { reason: "forfeit", winner: walkover };

/** @param {string} day */
const whenPlayed = (day) => (day === today() ? new Date().toISOString() : timeOn(day, HOUR_PLAYED));

/** @type {(club: string, sheet: Sheet) => Promise<Schemas["HistoryRow"]>} */
function enter(club, sheet) {
  const { names, target, day } = sheet;
  // Today's is timed by the service, whose clock puts it in order with the games played there.
  const when = day === today() ? {} : { finished_at: whenPlayed(day) };
  return enterResult({ ...outcomeOf(sheet), ...when, club, names, rules: { target } });
}

/** @param {Visit} visit */
export async function enterAtForm(visit) {
  const { club, routes } = visit;
  const { fields, read } = scoresheet(blankSheet(lastEntered.get(visit)), await routes.members());
  const form = { title: "Enter a result", fields, submit: "Save", signal: routes.signal };
  const result = await fillIn(form, () => enter(club.id, read()));
  if (!result) return;
  lastEntered.set(visit, read());
  // The next card of a pile doesn't wait for the page to be read again.
  attempt(() => announce(visit, "Saved", result));
}

/**
 * Resolves to the id of the club that has it, or to "".
 * @param {AbortSignal} signal
 */
export async function enterFirstResult(signal) {
  const typing = { dir: "auto", required: "", maxlength: 40, autocomplete: "off" };
  const name = html("input", { name: "club", ...typing });
  const sheet = scoresheet(blankSheet(), []);
  const fields = [html("label", {}, "The club’s name", name), ...sheet.fields];
  const form = { title: "The first result", fields, submit: "Begin the club", signal };
  return (await fillIn(form, () => enter(name.value.trim(), sheet.read())))?.club_id ?? "";
}

/**
 * @param {Visit} visit
 * @param {Schemas["HistoryRow"]} result
 */
export async function amendAtForm(visit, result) {
  const before = sheetOf(result);
  const { fields, read } = scoresheet(before, await visit.routes.members());
  const form = { title: "Amend the result", fields, submit: "Save", signal: visit.routes.signal };
  const amended = await fillIn(form, () => {
    // What is left out stays as it is, such as the time of day and any other rules.
    const sheet = read();
    const { names, day, target } = sheet;
    const preset = /** @type {Schemas["RulesRequest"]["preset"]} */ (result.preset);
    // A walkover's row doesn't show what its game was to.
    const hasNewRules =
      before.walkover === null ? target !== before.target : sheet.walkover === null;
    return amendResult(result.id, {
      ...outcomeOf(sheet),
      ...(JSON.stringify(names) !== JSON.stringify(before.names) && { names }),
      ...(day !== before.day && { finished_at: whenPlayed(day) }),
      ...(hasNewRules && { rules: { preset, target } }),
    });
  });
  if (amended) await announce(visit, "Amended", amended);
}

/** @type {(result: Schemas["HistoryRow"]) => Sheet} */
function sheetOf({ names, scores, reason, winner, finished_at: when }) {
  const isWalkover = reason === "forfeit";
  return {
    names,
    scores: isWalkover ? [] : scores,
    walkover: isWalkover ? winner : null,
    target: Math.max(...scores) === 61 ? 61 : 121,
    day: dayOf(when),
  };
}

/**
 * @param {Visit} visit
 * @param {string} done
 * @param {Schemas["HistoryRow"]} result
 */
function announce(visit, done, result) {
  const unseen = visit.season.includes(result.finished_at)
    ? ""
    : " It is outside the season’s dates.";
  tell(`${done}: ${headline(result)}.${unseen}`);
  return visit.refresh();
}
