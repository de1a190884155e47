// How the organiser fills the field: names, computer players, and whether the code lets others in.

import { byId, byIdAs, fillSelect, setText } from "../dom.js";
import { levelFor, levelNames } from "../levels.js";
import { onlineBots } from "../online.js";
import { inTournamentWords } from "../problems.js";
import { isolated, plainName } from "../words.js";
import { act, attempt } from "./acting.js";
import { takesEntries } from "./progress.js";

const name = byIdAs("added-name", HTMLInputElement);
const partner = byIdAs("added-partner", HTMLInputElement);
const bot = byIdAs("added-bot", HTMLSelectElement);
const approval = byIdAs("set-approval", HTMLInputElement);
const INVITE = "invite:";
const MOST_REFUSALS = 3;

/** Names are sent one at a time, in the order of their seeds, while the next is typed. */
let adding = Promise.resolve();
let botsListedFor = "";
let statusSeen = "";
/** @type {string[]} They stay up, since a quick typist is looking at the next name. */
let refusals = [];

export function resetAdmission() {
  name.value = partner.value = botsListedFor = "";
  refusals = [];
  setText("add-note", "");
  setText("add-error", "");
}

/**
 * @param {Tournament} tournament
 * @param {boolean} isOrganiser
 */
export function drawAdmission(tournament, isOrganiser) {
  const { id, status, play, partners, code } = tournament;
  const [isEntering, isOnBoards] = [status === "entering", play === "boards"];
  byId("admission").hidden = !(isOrganiser && takesEntries(tournament));
  // Online a name would need its token handed on, so people enter themselves with the code.
  byId("add-names").hidden = byId("admission").hidden || !isOnBoards;
  if (byId("admission").hidden) return;
  if (status !== statusSeen) resetAdmission();
  statusSeen = status;

  setText("add-label", `Add a ${isEntering ? "player" : "latecomer"}`);
  byId("added-partner-field").hidden = !partners;
  byId("add-names").onsubmit = (event) => {
    event.preventDefault();
    addTyped(tournament);
  };
  byId("add-bots").hidden = isOnBoards || !isEntering;
  if (!byId("add-bots").hidden && botsListedFor !== id) listBots(tournament);
  byId("add-bot").onclick = (event) => event.detail < 2 && addBot(tournament);

  const open = isEntering
    ? "Anyone with the code or the link can enter."
    : "Latecomers can enter with the code, for as long as the games can be shared out fairly.";
  setText("entries-note", code ? open : "Entries by the code are closed.");
  setText(
    "set-open",
    code ? "Close entries" : isEntering ? "Reopen entries" : "Open to latecomers",
  );
  byId("set-open").onclick = () => act(id, (routes) => routes.change({ open: !code }));
  byId("approval-field").hidden = !code;
  approval.checked = tournament.approval;
  approval.onchange = () => act(id, (routes) => routes.change({ approval: approval.checked }));
}

/** @param {Tournament} tournament */
function addTyped({ id, partners }) {
  const [first, second] = [name.value.trim(), partner.value.trim()];
  if (!first) return name.focus();
  if (partners && !second) return partner.focus();
  name.value = partner.value = "";
  name.focus();
  const who = isolated(partners ? `${first} & ${second}` : first);
  const entrant = { name: first, partner: partners ? { name: second } : undefined };
  adding = adding.then(async () => {
    const problem = await attempt(id, (routes) => routes.add(entrant));
    setText("add-note", problem ? "" : `${who} added.`);
    if (!problem) return;
    const isTaken = problem.code === "name_taken";
    const why = isTaken ? "That name is on the list already." : inTournamentWords(problem);
    refusals = [...refusals, `${who} was not added. ${why}`].slice(-MOST_REFUSALS);
    setText("add-error", refusals.join(" "));
  });
}

/** @param {Tournament} tournament */
async function listBots({ id, partners, rules }) {
  botsListedFor = id;
  const levels = levelNames().map((each) => [each, each.replace(/^./, (x) => x.toUpperCase())]);
  fillSelect(bot, levels);
  bot.value = levelFor(rules.preset === "classic");
  const online = partners ? [] : await onlineBots();
  fillSelect(bot, [
    ...levels,
    ...online.map((x) => [INVITE + x, `Invite ${plainName(x)} (online bot)`]),
  ]);
}

/** @param {Tournament} tournament */
function addBot({ id, partners }) {
  const chosen = bot.value.startsWith(INVITE)
    ? { invite: bot.value.slice(INVITE.length) }
    : { bot: bot.value };
  const entrant = { ...chosen, partner: partners ? chosen : undefined };
  act(id, (routes) => routes.add(/** @type {Schemas["EntrantRequest"]} */ (entrant)));
}
