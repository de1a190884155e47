// The menu: who is playing, with whom, and at what.

import { gameWithCode } from "./account/games.js";
import { countGames, greet } from "./account/greeting.js";
import { deviceLinkIn, followLink } from "./account/links.js";
import { playAs } from "./account/player.js";
import { createGame, joinGame, Problem } from "./api.js";
import { cardFace } from "./cards.js";
import { button, byId, byIdAs, html, setText, showScreen } from "./dom.js";
import { codeIn, describeInvitation, SHORTEST_CODE, tournamentIn } from "./invitations.js";
import { describeLevel, levelFor, setUpLevels } from "./levels.js";
import { meetingIn } from "./meeting/addresses.js";
import { onlineBots } from "./online.js";
import { inWords } from "./problems.js";
import {
  AUTO,
  AWAY_SECONDS,
  chosenRules,
  prefer,
  preferences,
  savedSeat,
  savedSeries,
} from "./saved.js";
import { fitToService, hasDatabase } from "./service.js";
import { enter, Refusal } from "./tournament/entering.js";
import { entryWithCode } from "./tournament/entries.js";
import { showOrganising } from "./tournament/setup.js";
import { plainName } from "./words.js";

const form = byIdAs("menu", HTMLFormElement);
const FIELDS = /** @type {const} */ (["player", "company", "game", "players"]);
// Wrong codes are limited, so a code is looked up only once the typing has stopped. The pause is
// longer while it might be the start of a tournament's, which a whole club types at one address.
const [TYPING_PAUSE, LONG_PAUSE] = [700, 2000];
const TOURNAMENT_CODE = 6;
const BETWEEN_LOOKS_FOR_BOTS = 20_000;

/** @type {(import("./invitations.js").Invitation & {code: string}) | undefined} As last shown. */
let invitation;
let lookingForBots = 0;

/**
 * @typedef {object} Doorman
 * @property {(code: string) => boolean} isOwn Goes back to the seat, if the code is its table's.
 * @property {() => Promise<boolean>} mayStart Asks, if another game would have to be given up.
 * @property {import("./tournament/hall.js").Hall["show"]} showTournament
 * @property {(game: View) => void} openOwn One in which the account has a seat already.
 * @property {(game: View, token: string, code: string) => void} seat
 */

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
const hasMuggins = () => field("game").value.startsWith("classic");
const isOnlineBotChosen = () => field("level").value === "online";

/** The name in the menu while it is on screen, whether or not a game has been started with it. */
export const typedName = () => (form.hidden ? preferences.player : field("player").value.trim());

/** @param {Doorman} doorman */
export async function setUpMenu(doorman) {
  byId("fan").append(...["5H", "5C", "JS", "5D", "5S"].map((card) => cardFace(card)));
  byId("levels").addEventListener("change", () => {
    if (isOnlineBotChosen()) return;
    prefer({ [hasMuggins() ? "classicLevel" : "level"]: field("level").value });
  });
  byId("watch").addEventListener("click", () =>
    doorman.showTournament(invitation?.tournamentId ?? "", true),
  );
  form.addEventListener("change", showFieldsInUse);
  let typing = 0;
  field("code").addEventListener("input", (event) => {
    const deviceLink = deviceLinkIn(field("code").value);
    if (deviceLink) {
      field("code").value = "";
      return followLink(deviceLink);
    }
    const linked = tournamentIn(field("code").value);
    if (linked) {
      prefer({ player: typedName() });
      return doorman.showTournament(linked.id, linked.isWatching);
    }
    if (meetingIn(field("code").value))
      return location.assign(field("code").value.replace(/^[^#]*/, ""));
    if (field("code").value.includes("#")) field("code").value = codeIn(field("code").value);
    forgetInvitation();
    setText("menu-error", "");
    clearTimeout(typing);
    const isPasted = event instanceof InputEvent && event.inputType === "insertFromPaste";
    const isWhole = isPasted || codeIn(field("code").value).length >= TOURNAMENT_CODE;
    typing = setTimeout(showWhoseGame, isWhole ? TYPING_PAUSE : LONG_PAUSE);
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    clearTimeout(typing);
    prefer(Object.fromEntries(FIELDS.map((name) => [name, field(name).value.trim()])));
    setText("menu-error", "");
    button("start").disabled = true;
    try {
      await (preferences.company === "join" ? join(doorman) : start(doorman));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      setText("menu-error", inWords(error));
    } finally {
      button("start").disabled = false;
    }
  });
  await Promise.all([setUpLevels(), fitToService()]);
}

/** @param {{code?: string, error?: string}} [with_] */
export function showMenu({ code = "", error = "" } = {}) {
  for (const name of FIELDS) field(name).value = preferences[name];
  greet();
  field("level").value = levelFor(hasMuggins());
  if (code || preferences.company === "join") field("company").value = code ? "join" : "host";
  field("code").value = code;
  byId("resume").hidden = !savedSeat();
  setText("menu-error", error);
  forgetInvitation();
  showFieldsInUse();
  showScreen("menu");
  showWhoseGame();
  lookForBots();
  countGames();
}

/** Bots come and go while the menu is open, but never from under a player who is choosing one. */
async function lookForBots() {
  clearTimeout(lookingForBots);
  if (form.hidden) return;
  lookingForBots = setTimeout(lookForBots, BETWEEN_LOOKS_FOR_BOTS);
  const names = document.hidden ? null : await onlineBots();
  if (!names || isOnlineBotChosen()) return;
  const options = names.map((name) => html("option", { value: name }, plainName(name)));
  byId("online-bots").replaceChildren(...options);
  showFieldsInUse();
}

function showFieldsInUse() {
  const company = field("company").value;
  for (const group of form.querySelectorAll("fieldset")) {
    group.hidden = group.disabled = group.dataset.for?.includes(company) === false;
  }
  byId("tournament-choice").hidden = company !== "host" || !hasDatabase();
  if ((company === "computer" || !hasDatabase()) && field("players").value === "tournament")
    field("players").value = "2";
  const isTournament = company === "host" && field("players").value === "tournament";

  const mayInvite = byId("online-bots").children.length > 0 && field("players").value === "2";
  byId("online-choice").hidden = !mayInvite;
  if (!(mayInvite && isOnlineBotChosen())) field("level").value = levelFor(hasMuggins());
  byId("online-bots").hidden = !isOnlineBotChosen();
  byId("level-note").hidden = isOnlineBotChosen();
  setText("level-note", describeLevel(field("level").value, hasMuggins()));
  setText("start", company === "join" ? "Join" : isTournament ? "Next" : "Start");
  byId("watch").hidden = !(company === "join" && invitation?.tournamentId);
}

function forgetInvitation() {
  invitation = undefined;
  byId("watch").hidden = true;
  setText("whose-game", "");
}

async function showWhoseGame() {
  const code = codeIn(field("code").value);
  if (code.length < SHORTEST_CODE || code === savedSeat()?.code || entryWithCode(code)) return;
  const found = await describeInvitation(code);
  if (code === codeIn(field("code").value)) showInvitation(found, code);
}

/**
 * @param {import("./invitations.js").Invitation} found
 * @param {string} code
 */
function showInvitation(found, code) {
  invitation = { ...found, code };
  setText(found.isOpen ? "whose-game" : "menu-error", found.words);
  showFieldsInUse();
}

/** @param {Doorman} doorman */
async function join(doorman) {
  const code = codeIn(field("code").value);
  if (doorman.isOwn(code)) return;
  const own = await gameWithCode(code);
  if (own) return doorman.openOwn(own);
  // Looking codes up is limited, and a whole club may share one address.
  const found =
    invitation?.isOpen && invitation.code === code ? invitation : await describeInvitation(code);
  if (!found.isOpen) return setText("menu-error", found.words);
  // Someone who pressed Join before this was on screen must read it first.
  if (found.isPractice && found !== invitation) return showInvitation(found, code);
  if (found.tournamentId) return enterTournament(found.tournamentId, code, doorman);
  if (!(await doorman.mayStart())) return;
  try {
    const { name, key } = await playAs(preferences.player);
    const { game, token } = await joinGame({ code, name, auto: AUTO }, key);
    doorman.seat(game, key ?? token, code);
  } catch (error) {
    if (!(error instanceof Problem && error.code === "code_not_found")) throw error;
    // A join doesn't say whether the code is wrong, or its game full or gone.
    const { isOpen, words } = await describeInvitation(code);
    forgetInvitation();
    setText("menu-error", isOpen ? "That game was full a moment ago. Try again." : words);
  }
}

/**
 * @param {string} id
 * @param {string} code
 * @param {Doorman} doorman
 */
async function enterTournament(id, code, doorman) {
  try {
    if (await enter(id, { name: preferences.player, code })) doorman.showTournament(id);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // Its own screen has the list of names, a field for a partner, and the play.
    doorman.showTournament(id, false, { code, refusal: error.message });
  }
}

/** @param {Doorman} doorman */
async function start(doorman) {
  const { player, company, players } = preferences;
  if (players === "tournament") return showOrganising();
  if (!(await doorman.mayStart())) return;
  const { name, key } = await playAs(player);
  const level = levelFor(hasMuggins());
  const bot = isOnlineBotChosen() ? { invite: field("rival").value } : { bot: level };
  const others = Array(Number(players) - 1).fill(company === "computer" ? bot : {});
  const created = await createGame(
    /** @type {Schemas["CreateGameRequest"]} */ ({
      rules: chosenRules(),
      seats: [{ name, auto: AUTO }, ...others],
      // Two can't go on without each other, but three or four can.
      on_leave: company === "host" && others.length > 1 ? level : "resign",
      away_seconds: company === "host" || isOnlineBotChosen() ? AWAY_SECONDS : undefined,
      series_from: company === "host" ? savedSeries() : undefined,
    }),
    key,
  );
  doorman.seat(created.game, key ?? created.tokens[0] ?? "", created.game.code ?? "");
}
