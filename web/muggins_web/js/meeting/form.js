// The form that finds an opponent, or invites one by name.

import { showOverview } from "../account/overview.js";
import { playAs } from "../account/player.js";
import { account, accountNews, isRegistered, OWN_KEY } from "../account/stored.js";
import { createGame } from "../api.js";
import { callPlayer } from "../attention.js";
import { byId, byIdAs, setText } from "../dom.js";
import { AUTO, AWAY_SECONDS, chosenRules, prefer, preferences } from "../saved.js";
import { effect } from "../sound.js";
import { gameName } from "../words.js";
import { notices } from "./notices.js";
import { findOpponent } from "./seek.js";
import { keyToSeekAs } from "./seeker.js";

/**
 * @typedef {object} Doors
 * @property {() => Promise<boolean>} mayStart Asks, if another game would have to be given up.
 * @property {(game: View, token: string, isSought: boolean) => void} seat
 */

const ACCOUNT_NEEDED = "A rated game needs a registered account.";

export const seekForm = byIdAs("seek", HTMLFormElement);
/** @type {AbortController | undefined} */
let starting;

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (seekForm.elements.namedItem(name));
const isByName = () => field("whom").value === "named";

export const stopSeeking = () => starting?.abort();

/** @param {Doors} doors */
export function setUpSeekForm(doors) {
  seekForm.addEventListener("change", () => {
    prefer({
      player: field("seeker").value.trim(),
      seekGame: field("terms").value,
      seekRated: field("rated").checked,
      seekBots: field("bots").checked,
      seekPublic: field("public").checked,
    });
    showFieldsInUse();
  });
  seekForm.addEventListener("submit", (event) => {
    event.preventDefault();
    notices.tell();
    if (lacksAccount()) showOverview(ACCOUNT_NEEDED);
    else if (!starting || starting.signal.aborted) start(doors);
  });
  byId("stop-seeking").addEventListener("click", () => {
    stopSeeking();
    byId("find").focus();
  });
  accountNews.addEventListener("change", showFieldsInUse);
  accountNews.addEventListener("left", stopSeeking);
  addEventListener("pagehide", stopSeeking);
  document.addEventListener("visibilitychange", () => callPlayer("seek", ""));
}

/** @param {string} invited Empty for anyone. */
export function fillSeekForm(invited) {
  field("seeker").value = preferences.player;
  field("whom").value = invited ? "named" : "anyone";
  field("invited").value = invited;
  field("terms").value = preferences.seekGame;
  field("rated").checked = preferences.seekRated;
  field("bots").checked = preferences.seekBots;
  field("public").checked = preferences.seekPublic;
  showFieldsInUse();
}

const lacksAccount = () => field("rated").checked && !isRegistered();

function showFieldsInUse() {
  field("seeker").readOnly = isRegistered();
  if (isRegistered()) field("seeker").value = account()?.name ?? "";
  byId("invited-field").hidden = field("invited").disabled = !isByName();
  byId("bots-choice").hidden = isByName();
  const verb = isByName() ? "Invite" : "Find an opponent";
  setText("find", lacksAccount() ? "Get an account" : verb);
  const ifInvited = field("rated").checked ? "three days a move" : "no clock";
  const terms = `To 121, with ${isByName() ? ifInvited : "two minutes a move"}.`;
  setText("seek-note", lacksAccount() ? ACCOUNT_NEEDED : terms);
}

/** @param {Doors} doors */
async function start(doors) {
  const own = new AbortController();
  starting = own;
  own.signal.addEventListener("abort", () => showSeeking(""));
  await notices.attempt(async () => {
    if (await doors.mayStart()) await (isByName() ? invite(doors) : seek(doors, own.signal));
  });
  own.abort();
}

const chosenTerms = () => ({
  rules: { ...chosenRules(field("terms").value), target: 121 },
  rated: field("rated").checked,
  public: field("public").checked,
});

/**
 * The clock is left to the service, so that the pool is the one that other clients use.
 * @param {Doors} doors
 * @param {AbortSignal} stop
 */
async function seek(doors, stop) {
  if (stop.aborted) return;
  const terms = { ...chosenTerms(), bots: field("bots").checked, auto: AUTO };
  showSeeking(`Looking for an opponent: ${gameName(terms.rules)}${terms.rated ? ", rated" : ""}…`);
  byId("stop-seeking").focus();
  const key = await keyToSeekAs(preferences.player);
  const paired = await findOpponent(terms, key, stop);
  if (!paired) return;
  doors.seat(paired.game, key === OWN_KEY ? key : paired.token, true);
  effect("deal");
  if (document.hidden) callPlayer("seek", "Your opponent is here");
}

/** @param {string} words Empty when there is no seek. */
function showSeeking(words) {
  byId("seeking").hidden = !words;
  byId("seek-choices").toggleAttribute("disabled", Boolean(words));
  setText("seeking-for", words);
}

/** @param {Doors} doors */
async function invite(doors) {
  const { name, key } = await playAs(preferences.player);
  const terms = chosenTerms();
  const { game, tokens } = await createGame(
    /** @type {Schemas["CreateGameRequest"]} */ ({
      ...terms,
      seats: [{ name, auto: AUTO }, { invite: field("invited").value.trim() }],
      away_seconds: terms.rated ? undefined : AWAY_SECONDS,
    }),
    key,
  );
  doors.seat(game, key ?? tokens[0] ?? "", false);
}
