// The record of results that were amended or voided.

import { entry, listOf, PagedList } from "../lists.js";
import { isolated } from "../words.js";
import { dateInWords } from "./days.js";
import { notices } from "./notices.js";
import { headline } from "./wording.js";

/** @param {import("./routes.js").ClubRoutes} routes */
export const correctionsList = (routes) =>
  new PagedList(notices, {
    name: "corrections",
    read: (query) => routes.corrections(query),
    draw: (corrections) => listOf(corrections.map(correctionEntry)),
    empty: () => "No result has been amended or voided.",
  });

/** @param {Schemas["HistoryRow"]} result */
const dated = (result) => `${headline(result)}, on ${dateInWords(result.finished_at)}`;

/** @param {Schemas["Correction"]} correction */
function correctionEntry({ change, corrected_at: when, by, before, now }) {
  const who = by ? ` by ${isolated(by)}` : "";
  const done = `${change === "voided" ? "Voided" : "Amended"} on ${dateInWords(when)}${who}`;
  const since = now ? ` It is now: ${dated(now)}.` : change === "voided" ? "" : " It is now void.";
  return entry(done, `It was: ${dated(before)}.${since}`);
}
