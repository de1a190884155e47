// The menu: who is playing, with whom, and at what.

import { createGame, joinGame, Problem } from "./api.js";
import { cardFace } from "./cards.js";
import { button, byId, byIdAs, setText, showScreen } from "./dom.js";
import { codeIn, describeInvitation, SHORTEST_CODE } from "./invitations.js";
import { describeLevel, levelFor, setUpLevels } from "./levels.js";
import { inWords } from "./problems.js";
import { prefer, preferences, savedSeat } from "./saved.js";

const form = byIdAs("menu", HTMLFormElement);
const FIELDS = /** @type {const} */ (["player", "company", "game", "players"]);
// Wrong codes are limited, so a code is looked up only once the typing has stopped.
const TYPING_PAUSE = 700;
// The Count switch is the table's own, and asks for each count when it is reached.
const AUTO = { count: false };

/**
 * @typedef {object} Doorman
 * @property {(code: string) => boolean} isOwn Goes back to the seat, if the code is its table's.
 * @property {() => Promise<boolean>} mayStart Asks, if another game would have to be given up.
 * @property {(game: View, token: string, code: string) => void} seat
 */

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
const hasMuggins = () => field("game").value.startsWith("classic");

/** The name in the menu while it is on screen, whether or not a game has been started with it. */
export const typedName = () => (form.hidden ? preferences.player : field("player").value.trim());

/** @param {Doorman} doorman */
export async function setUpMenu(doorman) {
  byId("fan").append(...["5H", "5C", "JS", "5D", "5S"].map((card) => cardFace(card)));
  byId("levels").addEventListener("change", () =>
    prefer({ [hasMuggins() ? "classicLevel" : "level"]: field("level").value }),
  );
  form.addEventListener("change", showFieldsInUse);
  let typing = 0;
  field("code").addEventListener("input", () => {
    if (field("code").value.includes("#")) field("code").value = codeIn(field("code").value);
    setText("whose-game", "");
    setText("menu-error", "");
    clearTimeout(typing);
    typing = setTimeout(showWhoseGame, TYPING_PAUSE);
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
  await setUpLevels();
}

/** @param {{code?: string, error?: string}} [with_] */
export function showMenu({ code = "", error = "" } = {}) {
  for (const name of FIELDS) field(name).value = preferences[name];
  if (code || preferences.company === "join") field("company").value = code ? "join" : "host";
  field("code").value = code;
  byId("resume").hidden = !savedSeat();
  setText("menu-error", error);
  setText("whose-game", "");
  showFieldsInUse();
  showScreen("menu");
  showWhoseGame();
}

function showFieldsInUse() {
  const company = field("company").value;
  for (const group of form.querySelectorAll("fieldset")) {
    group.hidden = group.disabled = group.dataset.for?.includes(company) === false;
  }
  field("level").value = levelFor(hasMuggins());
  setText("level-note", describeLevel(field("level").value, hasMuggins()));
  setText("start", company === "join" ? "Join" : "Start");
}

async function showWhoseGame() {
  const code = codeIn(field("code").value);
  if (code.length < SHORTEST_CODE || code === savedSeat()?.code) return;
  const { isOpen, words } = await describeInvitation(code);
  if (code === codeIn(field("code").value)) setText(isOpen ? "whose-game" : "menu-error", words);
}

/** @param {Doorman} doorman */
async function join(doorman) {
  const code = codeIn(field("code").value);
  if (doorman.isOwn(code) || !(await doorman.mayStart())) return;
  try {
    const { game, token } = await joinGame({ code, name: preferences.player, auto: AUTO });
    doorman.seat(game, token, code);
  } catch (error) {
    if (!(error instanceof Problem && error.code === "code_not_found")) throw error;
    // A join doesn't say whether the code is wrong, or its game full or gone.
    const { isOpen, words } = await describeInvitation(code);
    setText("menu-error", isOpen ? "That game was full a moment ago. Try again." : words);
  }
}

/** @param {Doorman} doorman */
async function start(doorman) {
  if (!(await doorman.mayStart())) return;
  const { player: name, company, game, players } = preferences;
  const [preset, target] = game.split(" ");
  const level = levelFor(hasMuggins());
  const others = Array(Number(players) - 1).fill(company === "computer" ? { bot: level } : {});
  const created = await createGame(
    /** @type {Schemas["CreateGameRequest"]} */ ({
      rules: { preset, target: target ? Number(target) : undefined },
      seats: [{ name, auto: AUTO }, ...others],
      // Two can't go on without each other, but three or four can.
      on_leave: company === "host" && others.length > 1 ? level : "resign",
    }),
  );
  doorman.seat(created.game, created.tokens[0] ?? "", created.game.code ?? "");
}
