// Going from screen to screen: the menu, trivia, the wait for others, the table and the results.

import { connection, randomText } from "./api.js";
import { depart, resumeDepartures } from "./departures.js";
import { byId, setText, showScreen } from "./dom.js";
import { codeIn } from "./invitations.js";
import { setUpMenu, showMenu, typedName } from "./menu.js";
import { inWords } from "./problems.js";
import { Results } from "./results.js";
import { forgetSeat, savedSeat, saveSeat, updateSeat } from "./saved.js";
import { Session } from "./session.js";
import { allowCount, confirmLeaving, setUpSidebar } from "./sidebar.js";
import { hush } from "./sound.js";
import { showStatistics } from "./statistics.js";
import { Table } from "./table.js";
import { showTrivia } from "./trivia.js";
import { showWaiting } from "./waiting.js";
import { hostName } from "./words.js";

const table = new Table();
/** @type {Session | undefined} */
let session;

/**
 * Takes a seat in a game that this device hasn't seen before.
 * @param {Pick<View, "id"> & {commitment?: string | null}} game
 * @param {string} token
 * @param {string} [code]
 */
async function sitDown({ id, commitment = null }, token, code) {
  standUp();
  const seat = { gameId: id, token, commitment, entropy: randomText(), code };
  saveSeat(seat);
  history.replaceState(null, "", location.pathname);
  if (await showTrivia()) follow(seat);
}

/** @param {import("./saved.js").SavedSeat} seat */
function follow(seat) {
  standUp();
  history.replaceState(null, "", location.pathname);
  // A new tab has the device's seat, and must keep it when another tab takes a newer one.
  updateSeat(seat);
  /** @type {Results | undefined} */
  let results;
  const following = new Session(seat, {
    draw: (scene) => {
      const { view, isLive } = scene;
      remember(seat, view);
      allowCount(view.allow.auto_count);
      if (view.phase === "joining") return showWaiting(scene, following.seat);
      if (!view.result) {
        showScreen("table");
        return table.draw(scene);
      }
      if (!isLive) return;
      table.clear();
      results ??= new Results(view, following, (id) => sitDown({ id }, seat.token, seat.code));
      results.update(view);
    },
    lose: (problem) => {
      const { view } = following;
      const wasRemoved = problem.code === "unauthorized" && view?.phase === "joining";
      backToMenu(
        wasRemoved ? `${hostName(view)} has taken you out of the game.` : inWords(problem),
      );
    },
  });
  session = table.session = following;
  following.follow();
}

/**
 * @param {import("./saved.js").SavedSeat} seat
 * @param {View} view
 */
function remember(seat, view) {
  const known = {
    commitment: seat.commitment ?? view.commitment,
    code: view.code ?? seat.code,
    isOver: Boolean(view.result),
  };
  const isNews = Object.entries(known).some(([name, value]) => Reflect.get(seat, name) !== value);
  if (isNews) updateSeat(Object.assign(seat, known));
}

/** Stops showing the game, but keeps the seat. */
function standUp() {
  session?.leave();
  session = table.session = undefined;
  table.clear();
  allowCount(true);
  hush();
}

function backToMenu(error = "") {
  standUp();
  forgetSeat();
  showMenu({ error });
}

/** Resolves to false if the player would rather keep the game that they are in. */
async function mayLeave() {
  const seat = session?.saved ?? savedSeat();
  return !seat || seat.isOver || Boolean(session?.view?.result) || confirmLeaving(session?.view);
}

async function newGame() {
  if (!session) {
    hush();
    return showMenu();
  }
  const { saved } = session;
  if (!(await mayLeave())) return;
  backToMenu();
  depart(saved);
}

/**
 * Goes back to the saved seat, unless this is an invitation to another table.
 * @param {string} code
 */
function resume(code = "") {
  const seat = savedSeat();
  if (!seat || (code && code !== seat.code)) return false;
  follow(seat);
  return true;
}

function arrive() {
  const code = codeIn(location.hash);
  if (resume(code)) return;
  standUp();
  showMenu({ code });
}

connection.addEventListener("lost", () => setText("connection", "Reconnecting…"));
connection.addEventListener("restored", () => setText("connection", ""));
addEventListener("hashchange", arrive);
byId("to-menu").addEventListener("click", newGame);
byId("leave-waiting").addEventListener("click", newGame);
byId("resume").addEventListener("click", () => resume());
setUpSidebar({
  onCountSwitch: () => session?.redraw(),
  onHint: () => table.showHint(),
  onNewGame: newGame,
  onStatistics: () => showStatistics(typedName(), session?.view),
});
resumeDepartures();
setUpMenu({
  isOwn: (code) => Boolean(code) && resume(code),
  mayStart: mayLeave,
  seat: (game, token, code) => {
    // The old seat is given up only now, so that a wrong code costs nothing.
    const old = savedSeat();
    if (old) depart(old);
    sitDown(game, token, code);
  },
}).then(arrive);
