// The options beside the table, and the dialogs that they open. The game goes on behind those.

import { askToNotify, canNotify, mayNotify } from "./attention.js";
import { button, byId, byIdAs, setText } from "./dom.js";
import { onPreferred, prefer, preferences } from "./saved.js";
import { hush, wakeAudio } from "./sound.js";
import { setUpStudy, showStudy } from "./study/dialog.js";

/** @param {string} id */
const dialog = (id) => byIdAs(id, HTMLDialogElement);

/** @param {Record<"onAccount" | "onCountSwitch" | "onHint" | "onMeeting" | "onNewGame" | "onStatistics" | "onTournament" | "onTournaments", () => void>} game */
export function setUpSidebar(game) {
  const change = (/** @type {Parameters<typeof prefer>[0]} */ changes) => {
    prefer(changes);
    drawOptions();
  };
  byId("set-count").addEventListener("click", () => {
    change({ count: !preferences.count });
    game.onCountSwitch();
  });
  byId("set-sound").addEventListener("click", () => {
    change({ sound: !preferences.sound });
    hush();
    wakeAudio();
  });
  for (const id of ["set-notify", "offer-notify"]) {
    byId(id).addEventListener("click", async () => {
      const isWanted = !(preferences.notify && mayNotify());
      const isAllowed = isWanted && (await askToNotify());
      if (isWanted && !isAllowed) setText("notify-note", "Your browser has these blocked here");
      change({ notify: isAllowed });
    });
  }
  for (const choice of byId("pace").querySelectorAll("input")) {
    choice.addEventListener("change", () => change({ pace: choice.value }));
  }
  drawOptions();
  onPreferred(() => {
    drawOptions();
    game.onCountSwitch();
  });

  setUpStudy();
  const actions = {
    hint: game.onHint,
    "sidebar-hint": game.onHint,
    "new-game": game.onNewGame,
    "open-meeting": game.onMeeting,
    "open-tournament": game.onTournament,
    "open-tournaments": game.onTournaments,
    "open-instructions": () => dialog("instructions").showModal(),
    "open-study": showStudy,
    "open-statistics": game.onStatistics,
    "open-account": game.onAccount,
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
  drawOptions();
}

/**
 * Study would be a hint, in a game that has none.
 * @param {boolean} isAllowed
 */
export function allowStudy(isAllowed) {
  button("open-study").disabled = !isAllowed;
}

function drawOptions() {
  const isNotifying = preferences.notify && mayNotify();
  byId("set-count").ariaChecked = String(preferences.count && !button("set-count").disabled);
  byId("set-sound").ariaChecked = String(preferences.sound);
  byId("set-notify").ariaChecked = String(isNotifying);
  byId("set-notify").hidden = !canNotify();
  byId("offer-notify").hidden = !canNotify() || isNotifying;
  for (const choice of byId("pace").querySelectorAll("input")) {
    choice.checked = choice.value === preferences.pace;
  }
}

/** @param {boolean} isOpen */
function setDrawer(isOpen) {
  const opener = byId("open-sidebar");
  if (!isOpen && byId("sidebar").matches(".open:focus-within")) opener.focus();
  byId("sidebar").classList.toggle("open", isOpen);
  opener.ariaExpanded = String(isOpen);
  if (isOpen) byId(button("set-count").disabled ? "set-sound" : "set-count").focus();
}
