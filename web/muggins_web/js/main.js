// Going from screen to screen: the menu, trivia, the wait for others, the table and the results.

import { connection, Problem, randomText } from "./api.js";
import { byId, onSingleClick, setText, showScreen } from "./dom.js";
import { setUpMenu, showMenu, showWaiting } from "./menu.js";
import { showResults } from "./results.js";
import { forgetSeat, savedSeat, saveSeat } from "./saved.js";
import { Session } from "./session.js";
import { allowCount, confirmLeaving, setUpSidebar } from "./sidebar.js";
import { hush } from "./sound.js";
import { Table } from "./table.js";
import { showTrivia } from "./trivia.js";

/** @type {Record<number, string>} By the status with which a game was refused. */
const LOSSES = {
  401: "You no longer have a seat in that game.",
  404: "That game has expired, or was deleted.",
};

const table = new Table();
/** @type {Session | undefined} */
let session;

/**
 * Takes a seat in a game that this device hasn't seen before.
 * @param {Pick<View, "id"> & {commitment?: string | null}} game
 * @param {string} token
 */
async function sitDown(game, token) {
  standUp();
  const seat = {
    gameId: game.id,
    token,
    commitment: game.commitment ?? null,
    entropy: randomText(),
  };
  saveSeat(seat);
  history.replaceState(null, "", location.pathname);
  if (await showTrivia()) follow(seat);
}

/** @param {import("./saved.js").SavedSeat} seat */
function follow(seat) {
  standUp();
  const following = new Session(seat, {
    draw: (scene) => draw(scene, following),
    lose: (problem) => leave(LOSSES[problem.status] ?? problem.message),
  });
  session = table.session = following;
  following.follow();
}

/**
 * @param {import("./scene.js").Scene} scene
 * @param {Session} from
 */
function draw(scene, from) {
  const { view, isLive } = scene;
  if (!from.saved.commitment) saveSeat(Object.assign(from.saved, { commitment: view.commitment }));
  allowCount(view.allow.auto_count);
  if (view.phase === "joining") {
    showWaiting(view);
  } else if (!view.result) {
    showScreen("table");
    table.draw(scene);
  } else if (isLive && view.rematch_id) {
    sitDown({ id: view.rematch_id }, from.saved.token);
  } else if (isLive) {
    table.clear();
    showResults(view, from).catch(tellOnResults);
  }
}

/** @param {unknown} error */
function tellOnResults(error) {
  if (error instanceof Problem) setText("results-note", error.message);
  else if (!(error instanceof DOMException)) throw error; // That one is the player leaving.
}

function standUp() {
  session?.leave();
  session = table.session = undefined;
  table.clear();
  allowCount(true);
  hush();
}

function leave(error = "") {
  standUp();
  forgetSeat();
  showMenu({ error });
}

async function newGame() {
  const playing = session;
  if (playing?.view && !playing.view.result) {
    if (!(await confirmLeaving())) return;
    // The others can go on if the seat opens again, or a house bot takes it over.
    const mayGoOn = playing.view.phase === "joining" || playing.view.on_leave !== "resign";
    // If it is refused, the game has just ended anyway.
    await playing.seat.post(mayGoOn ? "leave" : "resign", {}).catch(() => {});
  }
  if (playing) return leave();
  hush();
  showMenu();
}

/** A link to a game leads to the menu; otherwise the player goes back to where they were. */
function arrive() {
  const code = location.hash.slice(1);
  const seat = savedSeat();
  if (seat && !code) return follow(seat);
  standUp();
  showMenu({ code });
}

connection.addEventListener("lost", () => setText("connection", "Reconnecting…"));
connection.addEventListener("restored", () => setText("connection", ""));
addEventListener("hashchange", arrive);
// The next game is entered when its event comes, as it is for everyone else at the table.
onSingleClick(byId("again"), () => session?.seat.post("rematch", {}).catch(tellOnResults));
byId("to-menu").addEventListener("click", () => leave());
byId("resume").addEventListener("click", () => {
  history.replaceState(null, "", location.pathname);
  arrive();
});
setUpSidebar({
  onCountSwitch: () => session?.followCountSwitch(),
  onHint: () => table.showHint(),
  onNewGame: newGame,
  view: () => session?.view,
});
await setUpMenu(sitDown);
arrive();
