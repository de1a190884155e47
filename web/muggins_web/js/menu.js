// The menu, and the wait for the others to join.

import { createGame, joinGame, listBots, Problem } from "./api.js";
import { cardFace } from "./cards.js";
import { button, byId, byIdAs, html, setText, showScreen } from "./dom.js";
import { prefer, preferences, savedSeat } from "./saved.js";
import { plainName } from "./words.js";

const form = byIdAs("menu", HTMLFormElement);
const FIELDS = /** @type {const} */ (["player", "club", "company", "game", "level", "players"]);

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @param {(game: View, token: string) => void} onSeated */
export async function setUpMenu(onSeated) {
  byId("fan").append(...["5H", "5C", "JS", "5D", "5S"].map((card) => cardFace(card)));
  form.addEventListener("change", showFieldsInUse);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    button("start").disabled = true;
    prefer(Object.fromEntries(FIELDS.map((name) => [name, field(name).value.trim()])));
    try {
      onSeated(...(await takeSeat()));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      setText(
        "menu-error",
        error.message
          .replace(/^(seats\.0\.)?name:/, "Your name")
          .replace(/^(club|code):/, "The $1"),
      );
    } finally {
      button("start").disabled = false;
    }
  });
  byId("share").addEventListener("click", shareLink);

  const levels = (await listBots()).bots.map(({ name, description }) =>
    html(
      "label",
      { title: description },
      html("input", { type: "radio", name: "level", value: name }),
      name,
    ),
  );
  byId("levels").append(...levels);
}

/** @param {{code?: string, error?: string}} [with_] */
export function showMenu({ code = "", error = "" } = {}) {
  for (const name of FIELDS) field(name).value = preferences[name];
  if (code || preferences.company === "join") field("company").value = code ? "join" : "host";
  field("code").value = code;
  byId("resume").hidden = !savedSeat();
  setText("menu-error", error);
  showFieldsInUse();
  showScreen("menu");
}

function showFieldsInUse() {
  const company = field("company").value;
  for (const group of form.querySelectorAll("fieldset")) {
    group.hidden = group.disabled = group.dataset.for?.includes(company) === false;
  }
  setText("start", company === "join" ? "Join" : "Start");
}

/** @returns {Promise<[View, string]>} */
async function takeSeat() {
  const { player: name, club, company, game, level, players, count } = preferences;
  if (company === "join") {
    // The game may not allow Count, so it is turned on only once the seat is taken.
    const joined = await joinGame({ code: field("code").value, name, auto: { count: false } });
    // The host's family name is the one that this game's record goes under.
    if (joined.game.club && !club) prefer({ club: joined.game.club });
    return [joined.game, joined.token];
  }
  const [preset, target] = game.split(" ");
  const other = company === "computer" ? { bot: level } : {};
  const created = await createGame(
    /** @type {Schemas["CreateGameRequest"]} */ ({
      rules: { preset, target: target ? Number(target) : undefined },
      seats: [{ name, auto: { count } }, ...Array(Number(players) - 1).fill(other)],
      club: club || undefined,
    }),
  );
  return [created.game, created.tokens[0] ?? ""];
}

/** @param {View} view */
export function showWaiting(view) {
  const link = byIdAs("link", HTMLAnchorElement);
  link.href = link.textContent = new URL(`#${view.code}`, location.href).href;
  byId("local-only").hidden = !["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  // There is no code while every seat is taken or kept for someone who is invited.
  byId("invitation").hidden = !view.code;
  setText("waiting-title", view.code ? "Tell the others this code" : "Waiting for the others");
  setText("code", view.code ?? "");
  byId("code").classList.toggle("long", view.code_length > 5);
  setText("share", "share" in navigator ? "Share the link" : "Copy the link");
  const arrivals = view.seats.map(({ name, invited }) =>
    html(
      "li",
      { class: name && !invited ? "here" : "" },
      html("bdi", {}, plainName(name ?? "Waiting…")),
      invited ? " (invited)" : "",
    ),
  );
  byId("arrivals").replaceChildren(...arrivals);
  showScreen("waiting");
}

async function shareLink() {
  const link = byIdAs("link", HTMLAnchorElement);
  try {
    if (navigator.share)
      return await navigator.share({ title: "A game of cribbage", url: link.href });
    await navigator.clipboard.writeText(link.href);
    setText("share", "Copied");
  } catch {
    // There is no clipboard on plain HTTP, so leave the link ready to be copied by hand.
    getSelection()?.selectAllChildren(link);
  }
}
