// The options beside the table, and the dialogs that they open. The game goes on behind those.

import { Problem, readRecord } from "./api.js";
import { button, byId, byIdAs, html } from "./dom.js";
import { prefer, preferences } from "./saved.js";
import { hush } from "./sound.js";
import { plainName } from "./words.js";

/** @param {string} id */
const dialog = (id) => byIdAs(id, HTMLDialogElement);

/** @param {{onCountSwitch: () => void, onHint: () => void, onNewGame: () => void, view: () => View | undefined}} game */
export function setUpSidebar(game) {
  setUpSwitch("count", game.onCountSwitch);
  setUpSwitch("sound", hush);
  for (const choice of byId("pace").querySelectorAll("input")) {
    choice.checked = choice.value === preferences.pace;
    choice.addEventListener("change", () => prefer({ pace: choice.value }));
  }

  const actions = {
    hint: game.onHint,
    "sidebar-hint": game.onHint,
    "new-game": game.onNewGame,
    "open-instructions": () => dialog("instructions").showModal(),
    "open-statistics": () => showStatistics(game.view()),
  };
  for (const [id, act] of Object.entries(actions)) {
    byId(id).addEventListener("click", () => {
      setDrawer(false);
      act();
    });
  }

  // On a narrow screen the sidebar is a drawer.
  byId("open-sidebar").addEventListener("click", () =>
    setDrawer(!byId("sidebar").classList.contains("open")),
  );
  document.querySelector("main")?.addEventListener("pointerdown", () => setDrawer(false));
  addEventListener("keydown", (event) => event.key === "Escape" && setDrawer(false));
}

/**
 * Count is shown as off in a game that doesn't allow it. The player's choice is kept for the next.
 * @param {boolean} isAllowed
 */
export function allowCount(isAllowed) {
  button("set-count").disabled = !isAllowed;
  button("set-count").ariaChecked = String(isAllowed && preferences.count);
}

/** Resolves to whether the player wants to give the game up. */
export function confirmLeaving() {
  const asking = dialog("abandon");
  asking.returnValue = "";
  asking.showModal();
  return new Promise((answer) => {
    asking.onclose = () => answer(asking.returnValue === "leave");
  });
}

/** @param {boolean} isOpen */
function setDrawer(isOpen) {
  const opener = byId("open-sidebar");
  if (!isOpen && byId("sidebar").matches(".open:focus-within")) opener.focus();
  byId("sidebar").classList.toggle("open", isOpen);
  opener.ariaExpanded = String(isOpen);
  if (isOpen) byId(button("set-count").disabled ? "set-sound" : "set-count").focus();
}

/**
 * @param {"count" | "sound"} name
 * @param {() => void} onChange
 */
function setUpSwitch(name, onChange) {
  const control = byId(`set-${name}`);
  control.ariaChecked = String(preferences[name]);
  control.addEventListener("click", () => {
    prefer({ [name]: !preferences[name] });
    control.ariaChecked = String(preferences[name]);
    onChange();
  });
}

/** @param {View} [view] */
async function showStatistics(view) {
  const name = view?.seats[view.you?.seat ?? 0]?.name ?? preferences.player;
  const club = view ? view.club : preferences.club;
  byId("record").replaceChildren();
  dialog("statistics").showModal();
  // The guests of an app's private game are the app's, and only it can read their records.
  if (view?.app && !view.public) {
    const keeper = html("bdi", {}, plainName(view.app));
    return byId("record").replaceChildren(html("p", {}, keeper, " keeps this game’s statistics."));
  }
  try {
    const rivals = name ? await everyRival(club ? { name, club } : { name }) : [];
    byId("record").replaceChildren(
      rivals.length
        ? recordTable(name, rivals)
        : html("p", {}, "No two-player games have been finished yet."),
    );
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    byId("record").replaceChildren(html("p", { class: "error" }, error.message));
  }
}

/**
 * @param {Record<string, string>} query
 * @returns {Promise<Schemas["Rivalry"][]>}
 */
async function everyRival(query) {
  const { items, next_cursor: cursor } = await readRecord(query);
  return cursor ? [...items, ...(await everyRival({ ...query, cursor }))] : items;
}

/**
 * @param {string} name
 * @param {Schemas["Rivalry"][]} rivals
 */
function recordTable(name, rivals) {
  const headings = ["Against", "Won", "Lost", "With lurches"].map((text) =>
    html("th", { scope: "col" }, text),
  );
  const rows = rivals.map((rival) =>
    html(
      "tr",
      {},
      html(
        "th",
        { scope: "row" },
        html("bdi", {}, plainName(rival.name)),
        rival.bot ? " (computer)" : "",
      ),
      ...[rival.wins, rival.losses, `${rival.games_won}–${rival.games_lost}`].map((figure) =>
        html("td", {}, String(figure)),
      ),
    ),
  );
  const caption = html("caption", {}, html("bdi", {}, plainName(name)), "’s record");
  return html(
    "table",
    {},
    caption,
    html("thead", {}, html("tr", {}, ...headings)),
    html("tbody", {}, ...rows),
  );
}
