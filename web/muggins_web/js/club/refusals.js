// What to tell a club's secretary when the service refuses something.

import { inWords } from "../problems.js";

const BAD_NAME = "One of those names can’t be used. Give 1 to 40 letters, numbers or symbols.";

/** @type {Record<string, string>} By the problem's code. */
const SENTENCES = {
  club_not_found:
    "That club isn’t one of yours, or its link has been ended. Ask its secretary for the link.",
  club_ambiguous: "You have two clubs of that name. Choose one from your clubs, or another name.",
  unauthorized: "Sign in to see this club, or ask its secretary for the read-only link.",
  forbidden: "Only the club’s owner can do that, though helpers can change its results.",
  result_not_found: "That result has been voided, or the club is no longer yours.",
  result_fixed: "That game was rated, so its result stands.",
  member_not_found: "That member has just been merged, or has no results left.",
  limit_reached: "You have as many clubs as one account can own.",
  no_database: "There are no clubs here.",
};

/** @type {Record<string, string>} By the field that was at fault. */
const FIELDS = {
  club: "That can’t be a club’s name. Give 1 to 40 letters, numbers or symbols.",
  names: "Two of those names are the same member.",
  finished_at: "The date can’t be in the future, or before 1970.",
  into: "Those two have played in the same game, so they can’t be one person.",
  role: "Only someone with a registered account can be a helper.",
};

/** @param {import("../api.js").Problem} problem */
export function inClubWords(problem) {
  const { code, field, reason } = problem;
  if (reason.includes("refuses")) return inWords(problem);
  if (reason.includes("no member")) return "Let them into the club before you merge them.";
  if (field === "scores") return `Check the scores: ${reason}.`;
  if (field.startsWith("names.")) return BAD_NAME;
  return FIELDS[field] ?? SENTENCES[code] ?? inWords(problem);
}
