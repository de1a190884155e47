// Making a tournament or entering one, and withdrawing from it.

import { playAs } from "../account/player.js";
import { OWN_KEY, ownKey } from "../account/stored.js";
import { createTournament, Problem, TournamentRoutes } from "../api.js";
import { ask } from "../asking.js";
import { depart, departTournament } from "../departures.js";
import { inTournamentWords } from "../problems.js";
import { AUTO, forgetSeat, savedSeat } from "../saved.js";
import { isolated } from "../words.js";
import { currentId, entryFor, makeCurrent, saveEntry } from "./entries.js";
import { mayBeCalled } from "./progress.js";

/** Why someone was not let in, in words for them. */
export class Refusal extends Error {}

/**
 * Resolves to its id, or to "" if the player would rather stay in another.
 * @param {string} typedName
 * @param {(name: string) => Schemas["CreateTournamentRequest"]} requestAs
 */
export async function organise(typedName, requestAs) {
  const leaveOther = await askToLeaveOther("");
  if (!leaveOther) return "";
  const { name, key } = await playAs(typedName);
  const { tournament, token, tokens } = await createTournament(requestAs(name), key);
  const { id, code } = tournament;
  leaveOther();
  const entrants = tokens.find(Boolean) ?? undefined;
  settleIn({ id, code: code ?? "", organiser: key ?? token, token: entrants && (key ?? entrants) });
  return id;
}

/**
 * Takes a new place, or one that is held in the player's name. Resolves to false if they would
 * rather stay in another tournament.
 * @param {string} id
 * @param {{name: string, partner?: string, code?: string}} typed
 */
export async function enter(id, typed) {
  const known = await viewIfAny(id, ownKey());
  // The account may have entered on another device.
  const isIn = ["entered", "pending"].includes(known?.you?.status ?? "");
  if (!known || isIn || known.status === "finished") return true;
  const leaveOther = await askToLeaveOther(id);
  if (!leaveOther) return false;
  try {
    const { name, key } = await playAs(typed.name);
    const routes = new TournamentRoutes(id, key);
    const { tournament, token } = await (known.you?.status === "invited"
      ? routes.accept({ auto: AUTO })
      : routes.join({ ...typed, name, auto: AUTO }));
    // A place on boards stays that of the guest who was named, so a key doesn't lead to it.
    const isHeld = known.play === "boards" && isListed(known, name);
    const onlyReports = isHeld && !(key && (await viewIfAny(id, key))?.you?.status);
    leaveOther();
    const code = tournament.room_code ?? "";
    settleIn({
      id,
      code,
      token: onlyReports ? token : (key ?? token),
      onlyReports,
      hasJoined: true,
    });
    return true;
  } catch (error) {
    throw error instanceof Problem ? new Refusal(whyNot(known, typed.name, error)) : error;
  }
}

/**
 * @param {Tournament} tournament
 * @param {string} name
 */
const isListed = ({ entrants }, name) =>
  entrants
    .flatMap(({ names, status }) => (status === "withdrawn" ? [] : names))
    .some((each) => each.localeCompare(name, "en", { sensitivity: "accent" }) === 0);

/**
 * @param {Tournament} tournament
 * @param {string} name
 * @param {Problem} problem
 */
function whyNot(tournament, name, problem) {
  const { play, code } = tournament;
  if (play === "online") return inTournamentWords(problem);
  if (problem.code === "name_taken")
    return "That name has a place already. If it is yours, give the organiser your scores. If not, add your surname.";
  if (code || !["wrong_phase", "forbidden"].includes(problem.code))
    return inTournamentWords(problem);
  return isListed(tournament, name)
    ? "The code is wrong, or that place isn’t one that the code can take. The organiser can always enter your scores."
    : `${isolated(name)} isn’t on the list. Give your name as it is there, or ask the organiser to add you.`;
}

/**
 * Takes up here whatever part the account has in it.
 * @param {Tournament} tournament As the account's key sees it.
 */
export function adopt({ id, room_code: code, you, status }) {
  const entry = entryFor(id);
  const token = entry.token ?? (you?.status ? OWN_KEY : undefined);
  // A club's helpers come and go.
  const own = entry.organiser === OWN_KEY ? undefined : entry.organiser;
  const organiser = own ?? (you?.organiser ? OWN_KEY : undefined);
  if (token === entry.token && organiser === entry.organiser) return;
  saveEntry({ id, code: code ?? entry.code, token, organiser });
  if (!currentId() && status !== "finished") makeCurrent(id);
}

/** @param {import("./entries.js").Entry} entry */
function settleIn(entry) {
  saveEntry(entry);
  makeCurrent(entry.id);
  // The next visit should open the tournament, and not the results of some earlier game.
  const seat = savedSeat();
  if (!seat?.isOver) return;
  forgetSeat();
  depart(seat);
}

/**
 * @param {string} id
 * @param {string | null} [gameId] The player's game in play, which this gives up.
 */
export function withdraw(id, gameId) {
  if (gameId) saveEntry({ id, givenUp: gameId });
  departTournament(id, entryFor(id).token ?? "");
}

/**
 * A device is called to one tournament's games, so opponents in another might wait for ever.
 * Resolves to what to do once the new place is certain, or to null if the player says no.
 * @param {string} wanted
 */
async function askToLeaveOther(wanted) {
  const { id, token } = entryFor(currentId());
  const other = token && id !== wanted ? await viewIfAny(id, token) : null;
  if (!other || !mayBeCalled(other)) return () => {};
  const answer = await ask({
    title: "Leave your other tournament?",
    text: `You are still in ${isolated(other.name)}. If you stay in both, its games will open only once you go back to it, under Options and Your tournaments.`,
    stay: "Cancel",
    choices: { both: "Stay in both", withdraw: "Withdraw from it" },
  });
  if (answer === "both") return () => {};
  return answer ? () => withdraw(id, other.you?.game_id) : null;
}

/**
 * @param {string} id
 * @param {string} [token]
 */
async function viewIfAny(id, token) {
  try {
    return await new TournamentRoutes(id, token).view();
  } catch (error) {
    if (error instanceof Problem) return null;
    throw error;
  }
}
