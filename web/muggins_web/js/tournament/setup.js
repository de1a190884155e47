// The organiser's choices for a new tournament.

import { Problem } from "../api.js";
import { button, byId, byIdAs, fillSelect, setText, showScreen } from "../dom.js";
import { inTournamentWords } from "../problems.js";
import { AUTO, chosenRules, prefer, preferences } from "../saved.js";
import { gameName } from "../words.js";
import { NEW_CLUB, offerClubs } from "./clubs.js";
import { organise } from "./entering.js";
import { offerGames, timeIn } from "./starting.js";

const form = byIdAs("organise", HTMLFormElement);
const more = byIdAs("more-choices", HTMLDetailsElement);
const plannedGames = byIdAs("games-planned", HTMLSelectElement);
/** @type {Record<string, string>} */
const FORMATS = {
  evening: "Everyone plays the same number of games, and the best card wins.",
  playoff: "An evening, and then a knockout among the top quarter, or the top two.",
  knockout: "Losers drop out until one is left. The first on the list get any byes.",
};

const UNFIT_TITLE = "The tournament needs a name, of up to 80 letters, numbers or symbols.";
const NOT_YOUR_CLUB =
  "Only that club’s owner and helpers can organise for it. If you are one, sign in.";

/** @type {string | undefined} The club whose page led here, if one did. */
let cameFrom;

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/**
 * @param {(id: string) => void} show
 * @param {() => void} toMenu
 */
export function setUpOrganising(show, toMenu) {
  form.addEventListener("change", showFieldsInUse);
  form.addEventListener(
    "invalid",
    ({ target }) => {
      more.open ||= target instanceof Node && more.contains(target);
    },
    true,
  );
  // On a phone they open below the edge of the screen.
  more.addEventListener(
    "toggle",
    () => more.open && cameFrom === undefined && more.scrollIntoView(),
  );
  byId("cancel-organising").addEventListener("click", () =>
    cameFrom === undefined ? toMenu() : location.assign(`#club/${cameFrom}`),
  );
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    prefer({ player: field("organiser").value.trim(), game: field("rules").value });
    setText("organise-error", "");
    button("open-entries").disabled = true;
    try {
      const id = await organise(preferences.player, requestAs);
      if (id) show(id);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      setText("organise-error", error.field === "name" ? UNFIT_TITLE : inTournamentWords(error));
      byId("organise-error").scrollIntoView({ block: "center" });
    } finally {
      button("open-entries").disabled = false;
    }
  });
}

/** @param {string} [clubId] The club to choose, or "" for a new one. */
export async function showOrganising(clubId) {
  const isForClub = clubId !== undefined;
  cameFrom = clubId;
  // A choice left over from the last one could be out of sight.
  form.reset();
  field("organiser").value = preferences.player;
  const games = [...byId("menu").querySelectorAll("input")].filter(({ name }) => name === "game");
  fillSelect(
    byIdAs("organised-game", HTMLSelectElement),
    games.map(({ value }) => [value, gameName(chosenRules(value))]),
  );
  field("rules").value = preferences.game;
  byId("organiser-name").hidden = Boolean(preferences.player);
  more.open = isForClub;
  offerGames(plannedGames);
  setText("organise-error", "");
  showFieldsInUse();
  showScreen("organise");

  const clubs = /** @type {HTMLSelectElement} */ (form.elements.namedItem("club"));
  button("open-entries").disabled = isForClub;
  await offerClubs(clubs);
  button("open-entries").disabled = false;
  if (!isForClub) return;
  clubs.value = clubId || NEW_CLUB;
  if (!clubs.value) clubs.value = "";
  if (clubId && !clubs.value) setText("organise-error", NOT_YOUR_CLUB);
  showFieldsInUse();
}

function showFieldsInUse() {
  const [format, isOnBoards] = [field("format").value, field("play").value === "boards"];
  setText("organise-title", `Tournament: ${gameName(chosenRules(field("rules").value))}`);
  setText("format-note", FORMATS[format] ?? "");
  setText("more-choices-title", `Club, pairs${isOnBoards ? "" : ", clock"} and more`);
  setText("open-entries", isOnBoards ? "Add the players" : "Get a code");
  byId("match-length").hidden = format === "evening";
  // A pair enters on the next screen, where there is room for both names.
  byId("own-part").hidden = field("partners").checked;
  byId("new-club").hidden = field("new-club").disabled = field("club").value !== NEW_CLUB;
  byId("hints-choice").hidden = byId("clock-choice").hidden = isOnBoards;
  byId("timeout-choice").hidden = !field("clock").value;
  byId("planned-games").hidden = format === "knockout" || !field("starts-at").value;
}

/** @param {string} name */
function requestAs(name) {
  const [format, bestOf] = [field("format").value, Number(field("best-of").value)];
  const [isOnline, partners] = [field("play").value === "online", field("partners").checked];
  const [club, seconds] = [field("club").value, isOnline && Number(field("clock").value)];
  return /** @type {Schemas["CreateTournamentRequest"]} */ ({
    name: field("title").value.trim(),
    open: true,
    play: field("play").value,
    partners,
    rules: chosenRules(),
    entrants: field("part").value === "play" && !partners ? [{ name, auto: AUTO }] : [],
    format: format === "knockout" ? "knockout" : "round_robin",
    best_of: format === "knockout" ? bestOf : undefined,
    playoff: format === "playoff" ? { best_of: bestOf } : undefined,
    club: club === NEW_CLUB ? field("new-club").value.trim() : club || undefined,
    approval: field("approval").checked,
    allow: isOnline ? { hints: field("hints").checked } : undefined,
    clock: seconds ? { seconds, on_timeout: field("on-timeout").value } : undefined,
    starts_at: timeIn(field("starts-at")),
    games: (!byId("planned-games").hidden && Number(plannedGames.value)) || undefined,
  });
}
