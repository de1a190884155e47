// The club that a new tournament's results go to: one that the organiser runs, or a new one.

import { isRegistered, ownKey } from "../account/stored.js";
import { Problem, request } from "../api.js";
import { byId, fillSelect, setText } from "../dom.js";
import { isAway, untilServiceIsKnown } from "../service.js";
import { plainName } from "../words.js";

export const NEW_CLUB = "new";
const WHY = "A club keeps a season’s results together.";
const HOW = "To have one, choose Your account under Options, and make or keep an account.";

/** @param {HTMLSelectElement} select */
export async function offerClubs(select) {
  fillSelect(select, [["", "None"]]);
  await untilServiceIsKnown();
  const mayOwn = !isAway() || isRegistered();
  const clubs = mayOwn || ownKey() ? await clubsRun() : [];
  const options = clubs.map(({ id, name }) => [id, plainName(name)]);
  fillSelect(select, [["", "None"], ...options, ...(mayOwn ? [[NEW_CLUB, "A new club…"]] : [])]);
  byId("club-choice").hidden = !mayOwn && !clubs.length;
  setText("club-note", mayOwn ? WHY : `${WHY} ${HOW}`);
}

async function clubsRun() {
  /** @type {Schemas["Club"][]} */
  const clubs = [];
  try {
    for (let after = ""; ; ) {
      /** @type {Schemas["Clubs"]} */
      const page = await request("GET", `clubs?limit=100${after}`, { token: ownKey() });
      clubs.push(...page.items);
      if (!page.next_cursor) break;
      after = `&cursor=${encodeURIComponent(page.next_cursor)}`;
    }
  } catch (error) {
    // The form can do without them.
    if (!(error instanceof Problem)) throw error;
  }
  return clubs.filter(({ role }) => role === "owner" || role === "helper");
}
