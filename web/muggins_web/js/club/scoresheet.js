// The fields in which a result is typed.

import { html } from "../dom.js";
import { DAYS, today } from "./days.js";
import { choices } from "./dialog.js";
import { folded, isOutside } from "./names.js";

/**
 * @typedef {object} Sheet
 * @property {string[]} names By seat. With four, seats 0 and 2 are side 0.
 * @property {number[]} scores By side. A walkover has none.
 * @property {number | null} walkover The side that has one.
 * @property {61 | 121} target
 * @property {string} day
 */

const ORDINALS = ["First", "Second", "Third"];

/**
 * @param {Sheet} start
 * @param {Schemas["Member"][]} members
 */
export function scoresheet(start, members) {
  /** @type {[string, string][]} Three can be entered through the API, so they can be amended. */
  const three = start.names.length === 3 ? [["3", "Three"]] : [];
  const players = choices(
    "Players",
    "seats",
    [["2", "Two players"], ...three, ["4", "Pairs"]],
    String(start.names.length),
  );
  const game = choices(
    "Game",
    "game",
    [
      ["121", "To 121"],
      ["61", "To 61"],
      ["walkover", "Walkover"],
    ],
    start.walkover === null ? String(start.target) : "walkover",
  );
  const names = members
    .filter((each) => each.kind === "guest" || !isOutside(each))
    .map((each) => each.name);
  const options = [...new Set(names)].map((value) => html("option", { value }));
  const known = new Set(names.map(folded));
  const sides = ORDINALS.map((_, side) => sideFields(side, start, known));
  const day = html("input", { name: "day", type: "date", required: "", min: DAYS.min });
  Object.assign(day, { value: start.day, max: [start.day, today()].sort()[1] });
  const note = html("p", { class: "aside" }, "A walkover counts as a win by 10.");

  const isWalkover = () => game.value() === "walkover";
  const inPlay = () => sides.slice(0, players.value() === "3" && !isWalkover() ? 3 : 2);
  const arrange = () => {
    for (const side of sides)
      side.arrange(inPlay().includes(side), players.value() === "4", isWalkover());
    note.hidden = !isWalkover();
  };
  for (const { element } of [players, game]) element.addEventListener("change", arrange);
  arrange();

  return {
    fields: [
      players.element,
      game.element,
      ...sides.map(({ element }) => element),
      note,
      html("label", {}, "Played on", day),
      html("datalist", { id: "club-names" }, ...options),
    ],
    /** @returns {Sheet} */
    read: () => ({
      names: [
        ...inPlay().map(({ player }) => player.value.trim()),
        ...(players.value() === "4" ? inPlay().map(({ partner }) => partner.value.trim()) : []),
      ],
      scores: isWalkover() ? [] : inPlay().map(({ score }) => Number(score.value)),
      walkover: isWalkover() ? inPlay().findIndex(({ winner }) => winner.checked) : null,
      target: isWalkover() ? start.target : game.value() === "61" ? 61 : 121,
      day: day.value,
    }),
  };
}

/**
 * @param {number} side
 * @param {Sheet} start
 * @param {Set<string>} known
 */
function sideFields(side, { names, scores, walkover }, known) {
  const [player, playerField] = nameField(`${ORDINALS[side]} player`, `player-${side}`, known);
  const [partner, partnerField] = nameField("Partner", `partner-${side}`, known);
  const digits = { inputmode: "numeric", pattern: "[0-9]{1,3}", maxlength: 3, autocomplete: "off" };
  const score = html("input", {
    name: `score-${side}`,
    required: "",
    title: "A number, such as 98",
    ...digits,
  });
  const winner = html("input", { name: "winner", type: "radio", value: side, required: "" });
  player.value = names.length === 4 && side === 2 ? "" : (names[side] ?? "");
  partner.value = names.length === 4 ? (names[side + 2] ?? "") : "";
  score.value = String(scores[side] ?? "");
  winner.checked = walkover === side;

  const scoreField = html("label", { class: "outcome-field" }, "Score", score);
  const winnerField = html("label", { class: "outcome-field" }, "Winner", winner);
  const element = html(
    "fieldset",
    { class: "side", "aria-label": `${ORDINALS[side]} side` },
    ...[playerField, partnerField, scoreField, winnerField],
  );
  /** @type {(isUsed: boolean, isPair: boolean, isWalkover: boolean) => void} */
  const arrange = (isUsed, isPair, isWalkover) => {
    // A field that is only hidden would still be required.
    element.hidden = element.disabled = !isUsed;
    partnerField.hidden = partner.disabled = !isPair;
    scoreField.hidden = score.disabled = isWalkover;
    winnerField.hidden = winner.disabled = !isWalkover;
  };
  return { element, arrange, player, partner, score, winner };
}

/**
 * A slip in a name would make a new member, so a name that is new is pointed out.
 * @param {string} label
 * @param {string} name
 * @param {Set<string>} known
 * @returns {[HTMLInputElement, HTMLElement]}
 */
function nameField(label, name, known) {
  const note = html("small", { id: `${name}-note`, role: "status" });
  const input = html("input", {
    name,
    list: "club-names",
    dir: "auto",
    required: "",
    maxlength: 40,
    autocomplete: "off",
    autocapitalize: "words",
    "aria-describedby": note.id,
  });
  input.addEventListener("change", () => {
    const typed = folded(input.value);
    note.textContent = known.size && typed && !known.has(typed) ? "New to the club" : "";
  });
  return [input, html("div", { class: "named" }, html("label", {}, label, input), note)];
}
