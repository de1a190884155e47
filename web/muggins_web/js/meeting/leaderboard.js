// The leaderboard of each pool, for people, bots or both.

import { account } from "../account/stored.js";
import { html, tableOf } from "../dom.js";
import { PagedList } from "../lists.js";
import { botTag } from "../seats.js";
import { POOLS, ratingText } from "../words.js";
import { profileLink } from "./addresses.js";
import { notices } from "./notices.js";
import { readPage } from "./routes.js";

const KINDS = { person: "People", bot: "Bots", all: "Both" };
const chosen = { deal: "six_card", kind: "person" };

/** @param {AbortSignal} signal */
export function leaderboard(signal) {
  const list = new PagedList(notices, {
    name: "players",
    read: (query) => readPage("leaderboard", { ...chosen, ...query }, signal),
    draw: ranking,
    empty: () => "Nobody here has finished a rated game of this kind yet.",
  });
  const refresh = () => list.refresh();
  const choosers = [chooser("deal", "Game", POOLS), chooser("kind", "Players", KINDS)];
  for (const each of choosers) each.addEventListener("change", () => notices.attempt(refresh));
  return { element: html("div", { class: "stack-of" }, ...choosers, list.element), refresh };
}

/**
 * @param {keyof typeof chosen} name
 * @param {string} legend
 * @param {Record<string, string>} choices
 */
function chooser(name, legend, choices) {
  const labels = Object.entries(choices).map(([value, words]) => {
    const input = html("input", { type: "radio", name, value });
    input.checked = chosen[name] === value;
    input.addEventListener("change", () => Object.assign(chosen, { [name]: value }));
    return html("label", {}, input, words);
  });
  const bar = html("div", { class: "choices" }, ...labels);
  return html("fieldset", { class: "chooser" }, html("legend", {}, legend), bar);
}

/** @param {Schemas["LeaderboardRow"][]} players */
function ranking(players) {
  const rows = players.map((player) => {
    const { place, name, rating } = player;
    const isShared = players.some((other) => other !== player && other.place === place);
    const who = html(
      "span",
      { class: name === account()?.name ? "ranked own" : "ranked" },
      html("span", {}, `${place}${isShared ? "=" : ""}`),
      html("div", { class: "player" }, profileLink(name), botTag(player)),
    );
    return [who, ratingText(rating), String(rating.games)];
  });
  return html(
    "div",
    { class: "stack-of" },
    tableOf("Leaderboard", ["Player", "Rating", "Games"], rows),
    html("small", {}, "A rating with a ? is provisional, and ranks after the rest."),
  );
}
