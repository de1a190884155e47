// The addresses of the pages for meeting strangers, and links to profiles.

import { html } from "../dom.js";
import { plainName } from "../words.js";

/** @typedef {{page: string, subject: string}} Address The subject is a name, or a game's id. */

export const PLAY = "#play";

/** @type {(page: "game" | "player" | "invite", subject: string) => string} */
export const addressOf = (page, subject) => `#${page}/${encodeURIComponent(subject)}`;

/**
 * @param {string} text A link, or its fragment.
 * @returns {Address | null}
 */
export function meetingIn(text) {
  const [, alone, page = alone, subject = ""] =
    /#(?:(play|games|leaderboard)|(game|player|invite)\/(.+))$/.exec(text) ?? [];
  if (!page) return null;
  try {
    return { page, subject: decodeURIComponent(subject) };
  } catch {
    return { page, subject };
  }
}

/** @param {string} name A registered player's. */
export const profileLink = (name) =>
  html("a", { href: addressOf("player", name) }, html("bdi", {}, plainName(name)));
