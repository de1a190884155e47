// Going from screen to screen: the menu, trivia, the wait, the table, the results, a tournament.

import { Absence, offerCardsBack } from "./absence.js";
import { setUpForms } from "./account/forms.js";
import { isInvited } from "./account/games.js";
import { setUpGreeting } from "./account/greeting.js";
import { followLink, setUpLinks, takeLinkFromAddress } from "./account/links.js";
import { openAccount, setUpOverview } from "./account/overview.js";
import { refreshAccount } from "./account/player.js";
import { accountNews, endedAccount, OWN_KEY } from "./account/stored.js";
import { connection, randomText } from "./api.js";
import { askToLeave } from "./asking.js";
import { callPlayer } from "./attention.js";
import { showClock } from "./clock.js";
import { clubIn, setUpClub, showClub } from "./club/page.js";
import { depart, resumeDepartures } from "./departures.js";
import { byId, setText, showScreen } from "./dom.js";
import { codeIn, organisingIn, tournamentIn } from "./invitations.js";
import { meetingIn, PLAY } from "./meeting/addresses.js";
import { seekAgain, setUpMeeting, showMeeting } from "./meeting/page.js";
import { watch } from "./meeting/watching.js";
import { setUpMenu, showMenu, typedName } from "./menu.js";
import { wasDeclined, whyDeclined } from "./online.js";
import { hearPhrases } from "./phrases.js";
import { inWords, signedOut } from "./problems.js";
import { Rematch } from "./rematch.js";
import { Results } from "./results.js";
import {
  forgetHeldBy,
  forgetSeat,
  prefer,
  savedSeat,
  savedSeries,
  saveSeat,
  saveSeries,
  setAside,
  takeUpSeatAside,
  updateSeat,
} from "./saved.js";
import { hasDatabase } from "./service.js";
import { Session } from "./session.js";
import { allowCount, allowStudy, setUpSidebar } from "./sidebar.js";
import { hush } from "./sound.js";
import { showStatistics } from "./statistics.js";
import { Table } from "./table.js";
import { currentId, entryWithCode, forgetEntriesOf } from "./tournament/entries.js";
import { showTournaments } from "./tournament/finding.js";
import { Hall } from "./tournament/hall.js";
import { Interval } from "./tournament/interval.js";
import { setUpOrganising, showOrganising } from "./tournament/setup.js";
import { showTrivia } from "./trivia.js";
import { showWaiting } from "./waiting.js";
import { hostName } from "./words.js";

const linkOnArrival = takeLinkFromAddress();
const table = new Table();
const hall = new Hall({
  standUp,
  play: playInTournament,
  resume: () => resume(),
  redraw: () => session?.view?.result && session.redraw(),
  toMenu: (error) => toMenu({ error }),
});
/** @type {Session | undefined} The player's own. A spectator's is only the table's. */
let session;
/** @type {View | undefined} Of the game that the trivia card opens, if it is known yet. */
let opening;

/**
 * Takes a seat in a game that this device hasn't seen before.
 * @param {View | {id: string}} game
 * @param {string} token
 * @param {Pick<import("./saved.js").SavedSeat, "code" | "number" | "isSought">} known
 */
async function sitDown(game, token, known) {
  standUp();
  opening = "phase" in game ? game : undefined;
  const commitment = opening?.commitment ?? null;
  const seat = { gameId: game.id, token, commitment, entropy: randomText(), ...known };
  saveSeat(Object.assign(seat, { isSolo: opening && isSolo(opening) }));
  history.replaceState(null, "", location.pathname);
  // A stranger is waiting, and the clock has started.
  if (known.isSought || (await showTrivia())) follow(seat);
}

/**
 * The old seat is given up only now, so that a wrong code or a fruitless seek costs nothing.
 * @param {View} game
 * @param {string} token
 * @param {{code?: string, isSought?: boolean}} known
 */
function changeSeat(game, token, known) {
  const old = savedSeat();
  if (old) depart(old);
  sitDown(game, token, { ...known, number: game.you?.seat });
}

/**
 * With no trivia, since an opponent is waiting.
 * @param {string} gameId
 * @param {import("./tournament/entries.js").Entry} entry
 */
async function playInTournament(gameId, { id, token = "" }) {
  const old = savedSeat();
  if (old?.gameId === gameId) return follow(old);
  if (old?.isSolo && !old.isOver) setAside(old);
  else if (!(await mayLeave())) return;
  else if (old) depart(old);
  const seat = { gameId, token, commitment: null, entropy: randomText(), tournamentId: id };
  saveSeat(seat);
  follow(seat);
}

/**
 * A game of the account's, which may have been begun on another device.
 * @param {View} game
 */
async function openOwn({ id, commitment }) {
  const old = savedSeat();
  if (old?.gameId === id) return follow(old);
  // The account's other games wait in its list. A guest's seat would be lost.
  if (old && (old.token !== OWN_KEY || old.isOver)) {
    if (!(await mayLeave())) return;
    depart(old);
  }
  const seat = { gameId: id, token: OWN_KEY, commitment, entropy: randomText() };
  saveSeat(seat);
  follow(seat);
}

/** The seats and places of an account that is no longer this browser's stay with the account. */
function leaveAccount() {
  forgetHeldBy(OWN_KEY);
  forgetEntriesOf(OWN_KEY);
  const [ended, linked] = [endedAccount(), tournamentIn(location.hash)];
  if (meetingIn(location.hash)) return;
  if (linked?.isWatching || (session && session.saved.token !== OWN_KEY)) return;
  if (linked && !ended) hall.show(linked.id);
  else toMenu({ code: linked ? "" : codeIn(location.hash), error: ended ? signedOut(ended) : "" });
}

/** @param {import("./saved.js").SavedSeat} seat */
function follow(seat) {
  standUp();
  history.replaceState(null, "", location.pathname);
  // A new tab has the device's seat, and must keep it when another tab takes a newer one.
  updateSeat(seat);
  hall.stepOut(seat.tournamentId);
  /** @type {Results | undefined} */
  let results;
  const following = new Session(seat, {
    hear: (view, events) => {
      callPlayer("game", callTo(view));
      hearPhrases(following, view, events);
    },
    draw: (scene) => {
      const { view, isLive } = scene;
      remember(seat, view);
      absence.draw();
      showClock(following.view);
      allowCount(view.allow.auto_count);
      allowStudy(view.allow.hints || Boolean(view.result));
      if (view.phase === "joining") return showWaiting(scene, following.seat);
      if (!view.result) {
        showScreen("table");
        return table.draw(scene);
      }
      if (!isLive) return;
      if (wasDeclined(view)) return explainDeclining(following);
      table.clear();
      results ??= new Results(view, following, sequelTo(following));
      results.update(view);
    },
    lose: (problem) => {
      const { view } = following;
      if (problem.code !== "unauthorized") backToMenu(inWords(problem));
      else if (view?.phase !== "joining") regain(following);
      else backToMenu(`${hostName(view)} has taken you out of the game.`);
    },
  });
  const absence = new Absence(following);
  session = table.session = following;
  following.follow();
}

/**
 * What a player who is looking elsewhere should know.
 * @param {View} view
 */
function callTo({ you, result, rematch_id: next, seats }) {
  const own = you?.seat ?? 0;
  if (!result && seats[own]?.invited) return "You are invited";
  if (!result) return you?.actions.length ? "Your turn" : "";
  if (seats[own]?.left) return "";
  if (next) return "The next game is ready";
  if (seats.some((seat, number) => seat.offers_rematch && number !== own)) return "Play again?";
  return document.hidden ? "The game is over" : "";
}

/** @param {Session} lost */
async function regain(lost) {
  lost.leave();
  const whyNot = await offerCardsBack(lost.saved);
  if (session !== lost) return;
  if (whyNot === null) follow(lost.saved);
  else backToMenu(whyNot);
}

/** @param {Session} finished */
function sequelTo(finished) {
  const { tournamentId, token, code, number, isSought } = finished.saved;
  if (tournamentId) return new Interval(finished, hall);
  return new Rematch(finished, (id) => sitDown({ id }, token, { code, number, isSought }));
}

/** @param {Session} declined */
async function explainDeclining(declined) {
  const why = await whyDeclined(declined.seat).catch(() => "");
  if (session === declined) backToMenu(why);
}

/**
 * @param {import("./saved.js").SavedSeat} seat
 * @param {View} view
 */
function remember(seat, view) {
  const known = {
    commitment: seat.commitment ?? view.commitment,
    code: view.code ?? seat.code,
    number: view.you?.seat,
    isOver: Boolean(view.result),
    isSolo: isSolo(view),
  };
  const isNews = Object.entries(known).some(([name, value]) => Reflect.get(seat, name) !== value);
  if (isNews) updateSeat(Object.assign(seat, known));
  const people = view.seats.filter((each) => each.kind === "person" || each.stands_in_for);
  const isAmongFriends = people.length > 1 && !view.tournament_id && view.phase !== "joining";
  if (isAmongFriends && !savedSeries().includes(view.id)) saveSeries(view.id);
}

/** @param {View} view */
function isSolo({ seats, you, tournament_id: tournamentId }) {
  return !tournamentId && seats.every(({ bot }, number) => bot || number === you?.seat);
}

/** Stops showing the game, but keeps the seat. */
function standUp() {
  table.session?.leave();
  session = table.session = undefined;
  table.clear();
  showClock();
  allowCount(true);
  allowStudy(true);
  hush();
  callPlayer("game", "");
}

/** For a screen that shows neither a game nor a tournament. */
function stepAway() {
  standUp();
  hall.stepOut();
}

/** @param {{code?: string, error?: string}} [with_] */
function toMenu(with_) {
  standUp();
  const seat = savedSeat();
  if (seat?.tournamentId && seat.isOver) forgetSeat();
  takeUpSeatAside();
  const { hash } = location;
  const isForClub = organisingIn(hash) !== undefined || clubIn(hash) !== null;
  if (isForClub || tournamentIn(hash) || meetingIn(hash))
    history.replaceState(null, "", location.pathname);
  hall.forgetIfOver();
  hall.stepOut();
  showMenu(with_);
}

function backToMenu(error = "") {
  forgetSeat();
  toMenu({ error });
}

/** Resolves to "" if the player would rather keep the game that they are in. */
async function answerToLeaving() {
  const seat = session?.saved ?? savedSeat();
  return !seat || seat.isOver || session?.view?.result || (session?.view && isInvited(session.view))
    ? "leave"
    : askToLeave(session?.view ?? (byId("trivia").hidden ? undefined : opening));
}

const mayLeave = async () => Boolean(await answerToLeaving());

async function newGame() {
  const saved = session?.saved ?? (byId("trivia").hidden ? null : savedSeat());
  if (!saved) return toMenu();
  const isInPlay = !session?.view?.result;
  const answer = await answerToLeaving();
  if (!answer) return;
  if (saved.tournamentId && isInPlay) {
    forgetSeat();
    return hall.giveUp(saved, answer === "withdraw");
  }
  backToMenu();
  depart(saved);
}

/**
 * Goes back to the saved seat or tournament, unless this is an invitation to another.
 * @param {string} code
 */
function resume(code = "") {
  const seat = savedSeat();
  const tournamentId = code ? entryWithCode(code)?.id : currentId();
  if (seat && (!code || code === seat.code)) follow(seat);
  else if (tournamentId) hall.show(tournamentId);
  else return false;
  return true;
}

/** @param {import("./meeting/addresses.js").Address} address */
function meet(address) {
  if (typedName()) prefer({ player: typedName() });
  stepAway();
  if (address.page !== "game") return showMeeting(address);
  table.session = watch(address.subject, table, (error) => toMenu({ error }));
}

function findAnother() {
  if (session) depart(session.saved);
  forgetSeat();
  stepAway();
  seekAgain();
}

function arrive() {
  const meeting = meetingIn(location.hash);
  if (meeting) return meet(meeting);
  const club = clubIn(location.hash);
  if (club !== null) return showClub(club);
  const organisingFor = organisingIn(location.hash);
  if (organisingFor !== undefined) {
    if (!hasDatabase()) return toMenu();
    stepAway();
    return showOrganising(organisingFor);
  }
  const linked = tournamentIn(location.hash);
  if (linked) return hall.show(linked.id, linked.isWatching);
  const code = codeIn(location.hash);
  if (!resume(code)) toMenu({ code });
}

connection.addEventListener("lost", () => setText("connection", "Reconnecting…"));
connection.addEventListener("restored", () => setText("connection", ""));
addEventListener("hashchange", () => {
  const link = takeLinkFromAddress();
  if (link === null) arrive();
  else followLink(link);
});
document.addEventListener(
  "visibilitychange",
  () =>
    session?.view &&
    callPlayer("game", document.hidden && session.view.result ? "" : callTo(session.view)),
);
byId("to-menu").addEventListener("click", newGame);
byId("leave-waiting").addEventListener("click", newGame);
byId("seek-again").addEventListener("click", findAnother);
byId("resume").addEventListener("click", () => resume());
setUpOverview({ openGame: openOwn, openTournament: (id) => hall.show(id) });
setUpForms(typedName);
setUpLinks();
setUpGreeting();
setUpSidebar({
  onAccount: openAccount,
  onCountSwitch: () => session?.redraw(),
  onHint: () => table.showHint(),
  onMeeting: () => location.assign(PLAY),
  onNewGame: newGame,
  onStatistics: () => showStatistics(typedName(), session?.view),
  onTournament: () => hall.show(),
  onTournaments: () => showTournaments((id) => hall.show(id)),
});
setUpOrganising(
  (id) => hall.show(id),
  () => toMenu(),
);
setUpClub({ standUp: stepAway, toMenu: () => toMenu() });
setUpMeeting({
  mayStart: mayLeave,
  openOwn,
  seat: (game, token, isSought) => changeSeat(game, token, { isSought }),
  toMenu: () => toMenu(),
});
resumeDepartures();
setUpMenu({
  isOwn: (code) => Boolean(code) && resume(code),
  mayStart: mayLeave,
  openOwn,
  showTournament: (...where) => hall.show(...where),
  seat: (game, token, code) => changeSeat(game, token, { code }),
}).then(() => {
  accountNews.addEventListener("left", leaveAccount);
  accountNews.addEventListener("change", () => hall.followAgain());
  arrive();
  refreshAccount();
  if (linkOnArrival !== null) followLink(linkOnArrival);
});
