// Starting a tournament: how many games each plays, and by the button or at a set time.

import { button, byId, byIdAs, fillSelect, setText } from "../dom.js";
import { listed } from "../words.js";
import { act } from "./acting.js";
import { entryFor, saveEntry } from "./entries.js";
import { entrantName } from "./names.js";
import { thoseWho } from "./progress.js";
import { entrantCount, games } from "./wording.js";

const MOST_GAMES_OFFERED = 12;
const gamesEach = byIdAs("games-each", HTMLSelectElement);
const startTime = byIdAs("start-time", HTMLInputElement);

/**
 * @param {HTMLSelectElement} select
 * @param {number} [chosen] It is offered too, however many it is.
 */
export function offerGames(select, chosen = 0) {
  const usual = Array.from({ length: MOST_GAMES_OFFERED }, (_, at) => at + 1);
  const counts = [...new Set([0, ...usual, chosen])];
  fillSelect(
    select,
    counts.map((each) => [each, each ? games(each) : "Play everyone once"]),
  );
  select.value = String(chosen);
}

/**
 * A field's local time, as the service takes it.
 * @param {HTMLInputElement} field
 */
export const timeIn = ({ value }) => (value ? new Date(value).toISOString() : undefined);

/**
 * @param {Tournament} tournament
 * @param {boolean} isOrganiser
 */
export function drawStart(tournament, isOrganiser) {
  const { id, format, status, games: planned, starts_at: at } = tournament;
  byId("starting").hidden = byId("timing").hidden = !isOrganiser || status !== "entering";
  if (byId("starting").hidden) return;
  const size = thoseWho(tournament, "entered").length;
  const each = format === "knockout" ? 0 : (entryFor(id).games ?? planned ?? 0);
  offerGames(gamesEach, each);
  gamesEach.onchange = () => {
    saveEntry({ id, games: Number(gamesEach.value) });
    drawStart(tournament, true);
  };
  byId("games-each-field").hidden = format === "knockout";

  const obstacle = obstacleTo(tournament, size, each);
  const unsure = [...thoseWho(tournament, "invited"), ...thoseWho(tournament, "pending")];
  const names = unsure.map((number) => entrantName(tournament, number));
  const byItself = planned ? `each plays ${games(planned)}` : "everyone meets once";
  const notes = [
    obstacle || (format !== "knockout" && !each && `That is ${games(size - 1)} each.`),
    names.length && `If you start now, ${listed(names)} will be left out.`,
    at && each !== (planned ?? 0) && `If it starts by itself, ${byItself} instead.`,
  ];
  setText("start-note", notes.filter(Boolean).join(" "));
  button("start-tournament").disabled = Boolean(obstacle);
  // Unless it is told, the service would take the number that was planned.
  const count = each || (planned ? size - 1 : undefined);
  byId("start-tournament").onclick = () => act(id, (routes) => routes.start({ games: count }));
  drawTiming(tournament);
}

/**
 * @param {Tournament} tournament
 * @param {number} size
 * @param {number} each
 */
function obstacleTo(tournament, size, each) {
  if (size < 2) return "It takes two to start.";
  if ((size * each) % 2 === 0) return "";
  const even = [each - 1, each + 1].filter(Boolean).join(" or ");
  return `${entrantCount(tournament, size)} can’t each play ${games(each)}: one would be left over. Choose ${even}, or have one more or fewer.`;
}

let timeShown = "";

/** @param {Tournament} tournament */
function drawTiming({ id, starts_at: at }) {
  // Only when it changes, so that a new entry doesn't wipe out what is being typed.
  if (timeShown !== `${id} ${at}`) startTime.value = at ? forField(new Date(at)) : "";
  timeShown = `${id} ${at}`;
  byId("cancel-time").hidden = !at;
  byId("cancel-time").onclick = () => act(id, (routes) => routes.change({ starts_at: "none" }));
  byId("timing").onsubmit = (event) => {
    event.preventDefault();
    act(id, (routes) => routes.change({ starts_at: timeIn(startTime) }));
  };
}

/** @param {Date} time */
const forField = (time) =>
  new Date(time.getTime() - 60_000 * time.getTimezoneOffset()).toISOString().slice(0, 16);
