// Every discard from one hand, the best first.

import { chips } from "../cards.js";
import { costOf } from "../decisions.js";
import { html } from "../dom.js";

/** @param {Advice} advice */
export function discardsRanked({ choices, note }) {
  const best = choices[0]?.value ?? 0;
  const items = choices.map(({ cards, written, value, reason }, place) => {
    const verdict = place ? costOf(best - value) : html("b", { class: "sound" }, "✓ Best");
    return html(
      "li",
      {},
      html("p", { class: "done" }, "Throw ", chips(written ?? cards), " ", verdict),
      html("p", { class: "reason" }, reason),
    );
  });
  return [
    html("h3", {}, "The discards, best first"),
    note ? html("p", { class: "aside" }, note) : "",
    html("ol", { class: "discards" }, ...items),
  ];
}
