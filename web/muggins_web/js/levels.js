// How well the computer plays. The classic game has a level of its own, since it needs muggins.

import { listBots } from "./api.js";
import { byId, html } from "./dom.js";
import { preferences } from "./saved.js";

/** @type {Schemas["Bot"][]} */
let bots = [];

export const levelNames = () => bots.map(({ name }) => name);

export async function setUpLevels() {
  ({ bots } = await listBots());
  const choices = bots.map(({ name }) =>
    html("label", {}, html("input", { type: "radio", name: "level", value: name }), name),
  );
  byId("levels").prepend(...choices);
}

/**
 * Until one is chosen for the classic game, it is the weakest from the usual level up that calls.
 * @param {boolean} hasMuggins
 */
export function levelFor(hasMuggins) {
  if (!hasMuggins) return preferences.level;
  const usual = bots.findIndex(({ name }) => name === preferences.level);
  const caller = bots.slice(Math.max(usual, 0)).find((bot) => bot.calls_muggins);
  return preferences.classicLevel || (caller?.name ?? preferences.level);
}

/**
 * @param {string} level
 * @param {boolean} hasMuggins
 */
export function describeLevel(level, hasMuggins) {
  const bot = bots.find(({ name }) => name === level);
  if (!bot || !hasMuggins) return bot?.description ?? "";
  const muggins = bot.calls_muggins
    ? "It calls muggins, and takes any points that you miss."
    : "It never calls muggins.";
  return `${bot.description} ${muggins}`;
}
