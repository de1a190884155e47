// The club's results, and the buttons that put one right.

import { ask } from "../asking.js";
import { html } from "../dom.js";
import { entry, listOf, PagedList } from "../lists.js";
import { correctionsList } from "./corrections.js";
import { dateInWords } from "./days.js";
import { downloadButton, gamesButton } from "./download.js";
import { amendAtForm } from "./entering.js";
import { action, notices, tell } from "./notices.js";
import { voidResult } from "./routes.js";
import { headline, howCounted, sourceOf } from "./wording.js";

/** @typedef {import("./wording.js").Result} Result */
/** @typedef {import("./parts.js").Visit} Visit */

/** @type {import("./parts.js").Part} */
export function resultsPart(visit) {
  const { routes, season } = visit;
  const list = new PagedList(notices, {
    name: "results",
    read: (query) => routes.results({ ...season.query, ...query }),
    draw: (results) => listOf(results.map((result) => resultEntry(visit, result))),
    empty: () => (season.isAllTime ? "There are no results yet." : "Nobody played in those dates."),
  });
  const corrections = correctionsList(routes);
  const record = html("details", {}, html("summary", {}, "Corrections"), corrections.element);
  return {
    children: [
      season.element,
      list.element,
      downloadButton(visit, "results"),
      gamesButton(visit),
      record,
    ],
    refresh: () => Promise.all([list.refresh(), corrections.refresh()]),
  };
}

/**
 * @param {Visit} visit
 * @param {Result} result
 */
function resultEntry(visit, result) {
  const facts = [dateInWords(result.finished_at), howCounted(result), sourceOf(result)];
  return entry(headline(result), facts.join(" · "), ...controlsFor(visit, result));
}

/**
 * @param {Visit} visit
 * @param {Result} result
 */
function controlsFor(visit, result) {
  const { id, source, tournament_id: evening } = result;
  /** @param {string} words */
  const named = (words) => ({ "aria-label": `${words}: ${headline(result)}` });
  if (evening) {
    return [html("a", { href: `#tournament/${evening}`, ...named("Its evening") }, "Its evening")];
  }
  if (!visit.runsIt || result.rated) return [];
  const amend = action("Amend", { id: `amend-${id}`, ...named("Amend") }, () =>
    amendAtForm(visit, result),
  );
  const cancel = action("Void", { id: `void-${id}`, ...named("Void") }, () =>
    voidIfSure(visit, result),
  );
  return source === "entered" ? [amend, cancel] : [cancel];
}

/**
 * @param {Visit} visit
 * @param {Result} result
 */
async function voidIfSure(visit, result) {
  const isSure = await ask({
    title: "Void this result?",
    text: `${headline(result)}, on ${dateInWords(result.finished_at)}. It will count for nothing, and be listed under Corrections.`,
    stay: "Keep it",
    choices: { void: "Void it" },
  });
  if (!isSure) return;
  await voidResult(result.id);
  tell(`Voided: ${headline(result)}.`);
  await visit.refresh();
}
