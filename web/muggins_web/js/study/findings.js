// What the analysis made of a transcript: Luck & Skill, every mistake, and its notes.

import { costliestFirst, positionOf, reasonFor, whatWasDone } from "../decisions.js";
import { buttonTo, html } from "../dom.js";
import { gaugesOf, luckAndSkill } from "../report.js";
import { isolated } from "../words.js";
import { selectLine } from "./gamebox.js";

const SHOWN_AT_FIRST = 3;
const FAMILY_RULES = /^[ \t]*rules[ \t]*:[ \t]*family/im;

/** @typedef {Schemas["TranscriptSeat"]} WrittenSeat */

/**
 * @param {Schemas["TranscriptAnalysis"]} analysis
 * @param {string} transcript
 */
export function findingsOn({ seats, notes }, transcript) {
  const cribName = FAMILY_RULES.test(transcript) ? "kitty" : "crib";
  const unjudged = notes.filter(({ kind }) => kind === "not_judged");
  const slips = notes.filter((note) => !unjudged.includes(note));
  const nobody = html("p", {}, "Nobody can be rated until some of their cards are written.");
  return [
    ...(seats.length
      ? luckAndSkill(seats.map((seat) => ratingsOf(seat, seats, cribName)))
      : [nobody]),
    ...notesUnder("Slips on the board", slips),
    ...notesUnder("What couldn’t be judged", unjudged),
  ];
}

/**
 * @param {WrittenSeat} own
 * @param {WrittenSeat[]} seats
 * @param {string} cribName
 */
function ratingsOf(own, seats, cribName) {
  const scored = own.decisions.find(({ scores }) => scores.length);
  const sides = scored?.scores.length ?? (seats.some(({ seat }) => seat === 3) ? 2 : 3);
  const side = own.seat % sides;
  const mistakes = costliestFirst(own.decisions).map((decision) => {
    const dealer = seats.find(({ seat }) => seat === decision.dealer);
    const crib = `${dealer ? isolated(dealer.name) : "another player"}’s ${cribName}`;
    const parts = [positionOf(side, crib, decision), whatWasDone(decision), reasonFor(decision)];
    return html("li", {}, ...parts);
  });
  const rest = mistakes.splice(SHOWN_AT_FIRST);
  const more = html("summary", {}, `${rest.length} more`);
  return html(
    "article",
    { class: `side-${side}` },
    html("h4", {}, isolated(own.name)),
    ...gaugesOf(own),
    ...(mistakes.length ? [html("h5", {}, "Mistakes"), html("ul", {}, ...mistakes)] : []),
    rest.length ? html("details", {}, more, html("ul", {}, ...rest)) : "",
  );
}

/**
 * @param {string} heading
 * @param {Schemas["TranscriptNote"][]} notes
 */
function notesUnder(heading, notes) {
  const items = notes.map(({ line, text }) => {
    const toLine = buttonTo({ class: "link" }, () => selectLine(line), `Line ${line}`);
    return html("li", {}, toLine, html("span", {}, text));
  });
  return items.length ? [html("h3", {}, heading), html("ul", { class: "notes" }, ...items)] : [];
}
