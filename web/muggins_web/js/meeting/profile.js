// A registered player's profile: their totals, and each rating over time beside their Skill.

import { account, isRegistered } from "../account/stored.js";
import { trendChart } from "../charts.js";
import { html, tilesOf } from "../dom.js";
import { botTag } from "../seats.js";
import { dayOf, POOLS, plainName, ratingText } from "../words.js";
import { addressOf } from "./addresses.js";
import { readProfile } from "./routes.js";

const [RATING_STEP, SKILL_STEP] = [50, 10];
const SKILL =
  "Skill is how well the latest games were played, whatever the cards: 100 is an expert’s every move. It settles long before a rating does, which has a ? until then.";

/**
 * @param {string} name
 * @param {AbortSignal} signal
 */
export function profile(name, signal) {
  const element = html("div", { id: "profile", class: "stack-of" });
  const refresh = async () => element.replaceChildren(...partsOf(await readProfile(name, signal)));
  return { element, refresh };
}

/** @param {Schemas["Profile"]} player */
function partsOf(player) {
  const { name, online, created_at: since, games, wins, losses, ratings } = player;
  const isOwn = isRegistered() && name === account()?.name;
  const invite = html("a", { id: "invite", href: addressOf("invite", name) }, "Invite to a game");
  return [
    html("h3", { class: "player" }, html("bdi", {}, plainName(name)), botTag(player)),
    html("p", {}, `${online ? "Online now" : "Not online"} · Joined ${dayOf(since)}`),
    isOwn ? "" : html("div", { class: "ways" }, invite),
    tilesOf({ "Rated games": games, Won: wins, Lost: losses }),
    ...ratings.flatMap(poolOf),
    ratings.length ? html("small", {}, SKILL) : "",
  ];
}

/** @param {Schemas["PoolRating"]} pool */
function poolOf(pool) {
  const { deal, games, skill, history } = pool;
  const ratings = history.map(({ at, value }) => ({ at, value }));
  const skills = history.flatMap(({ at, skill_trend: value }) =>
    value === null ? [] : [{ at, value }],
  );
  return [
    html("h4", {}, POOLS[deal] ?? deal),
    tilesOf({ Rating: ratingText(pool), Skill: skill?.toFixed(0) ?? "–", Games: games }),
    html(
      "div",
      { class: "trends" },
      trendChart("Rating", ratings, RATING_STEP, 0),
      trendChart("Skill", skills, SKILL_STEP, 1),
    ),
  ];
}
