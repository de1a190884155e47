// The club's results, and the buttons that put one right.

import { Problem } from "../api.js";
import { ask } from "../asking.js";
import { html } from "../dom.js";
import { correctionsList } from "./corrections.js";
import { dateInWords } from "./days.js";
import { downloadButton } from "./download.js";
import { amendAtForm } from "./entering.js";
import { entry, listOf, PagedList } from "./lists.js";
import { action, tell } from "./notices.js";
import { voidResult } from "./routes.js";
import { headline, howCounted, isConceded, sourceOf } from "./wording.js";

/** @typedef {import("./wording.js").Result} Result */
/** @typedef {import("./parts.js").Visit} Visit */

/** @type {import("./parts.js").Part} */
export function resultsPart(visit) {
  const { routes, season } = visit;
  const list = new PagedList({
    name: "results",
    read: async (query) => {
      const page = await routes.results({ ...season.query, ...query });
      return { ...page, items: await withConcessionsCounted(routes, page.items) };
    },
    draw: (results) => listOf(results.map((result) => resultEntry(visit, result))),
    empty: () => (season.isAllTime ? "There are no results yet." : "Nobody played in those dates."),
  });
  const corrections = correctionsList(routes);
  const record = html("details", {}, html("summary", {}, "Corrections"), corrections.element);
  return {
    children: [season.element, list.element, downloadButton(visit, "results"), record],
    refresh: () => Promise.all([list.refresh(), corrections.refresh()]),
  };
}

/**
 * A row has the scores as they stood. What a concession was counted as is in its tournament's rules.
 * @param {import("./routes.js").ClubRoutes} routes
 * @param {Result[]} results
 * @returns {Promise<Result[]>}
 */
async function withConcessionsCounted(routes, results) {
  const ids = new Set(results.filter(isConceded).flatMap(({ tournament_id: id }) => id ?? []));
  /** @type {Map<string | null, number>} */
  const targets = new Map();
  for (const id of ids) {
    try {
      const { rules } = await routes.evening(id);
      if (rules.concession === "scored") targets.set(id, rules.target);
    } catch (error) {
      // Results outlast a tournament that is deleted.
      if (!(error instanceof Problem)) throw error;
    }
  }
  return results.map((result) =>
    isConceded(result) ? { ...result, countedTo: targets.get(result.tournament_id) } : result,
  );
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
  if (!visit.runsIt) return [];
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
