// The options beside the table, and the dialogs that they open. The game goes on behind those.

import { button, byId, byIdAs } from "./dom.js";
import { prefer, preferences } from "./saved.js";
import { hush } from "./sound.js";

/** @param {string} id */
const dialog = (id) => byIdAs(id, HTMLDialogElement);

/** @param {Record<"onCountSwitch" | "onHint" | "onNewGame" | "onStatistics" | "onTournament", () => void>} game */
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
    "open-tournament": game.onTournament,
    "open-instructions": () => dialog("instructions").showModal(),
    "open-statistics": game.onStatistics,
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
