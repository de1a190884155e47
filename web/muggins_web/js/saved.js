// What the device remembers: the player's choices, and the seat that they are in.

const defaults = {
  player: "",
  /** Family names that results were once kept under, one to a line. */
  club: "",
  company: "computer",
  game: "family",
  level: "novice",
  classicLevel: "",
  players: "2",
  count: false,
  sound: true,
  notify: false,
  pace: "normal",
  muted: false,
  seekGame: "standard",
  seekRated: false,
  seekBots: false,
  seekPublic: true,
};

const MOST_DEPARTURES = 20;
const MOST_SERIES = 20;

/** For every seat. The Count switch is the table's own, and asks for each count when it is reached. */
export const AUTO = { count: false };
/** How long a game among people waits for one who has gone quiet. */
export const AWAY_SECONDS = 120;

/**
 * @typedef {object} SavedSeat
 * @property {string} gameId
 * @property {string} token Or `OWN_KEY`, for a seat of the account's. A spectator's is empty.
 * @property {string | null} commitment As first seen.
 * @property {string} entropy What this device adds to the shuffle.
 * @property {boolean} [hasCutHere] Whether it has sent that. Another device may have made the cut.
 * @property {string} [code] The one in this table's invitation.
 * @property {number} [number] Which seat it is.
 * @property {string} [tournamentId]
 * @property {boolean} [isOver]
 * @property {boolean} [isSought] Whether the opponent was found by a seek.
 * @property {boolean} [isSolo] Whether it is against the computer alone, so that nobody is waiting.
 *
 * @typedef {Pick<SavedSeat, "gameId" | "token" | "tournamentId">} Departure From one or the other.
 */

/**
 * Storage may be blocked or damaged. The game then goes on without it.
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 */
export function read(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(`muggins.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 * @param {unknown} value
 */
export function write(storage, key, value) {
  try {
    window[storage].setItem(`muggins.${key}`, JSON.stringify(value));
  } catch {
    // As for reading.
  }
}

function storedPreferences() {
  const stored = Object.entries(read("localStorage", "preferences") ?? {});
  return Object.fromEntries(
    stored.filter(([name, value]) => typeof value === typeof Reflect.get(defaults, name)),
  );
}

/** @type {Readonly<typeof defaults>} */
export const preferences = { ...defaults, ...storedPreferences() };

/**
 * Another tab may have changed the others since this one read them.
 * @param {Partial<typeof defaults>} changes
 */
export function prefer(changes) {
  write("localStorage", "preferences", Object.assign(preferences, storedPreferences(), changes));
}

/** @param {() => void} act Called when another tab has changed a preference. */
export function onPreferred(act) {
  addEventListener("storage", ({ key }) => {
    if (key !== "muggins.preferences") return;
    Object.assign(preferences, storedPreferences());
    act();
  });
}

export function chosenRules(game = preferences.game) {
  const [preset, target] = game.split(" ");
  const rules = { preset, target: target ? Number(target) : undefined };
  return /** @type {Required<Pick<Schemas["RulesRequest"], "preset">> & {target?: 61 | 121}} */ (
    rules
  );
}

/**
 * This tab's seat, or else the device's latest.
 * @returns {SavedSeat | null}
 */
export function savedSeat() {
  const seat = read("sessionStorage", "seat") ?? read("localStorage", "seat");
  return isSeat(seat) ? seat : null;
}

/** @param {any} seat */
const isSeat = (seat) => typeof seat?.gameId === "string" && /^[\w-]+$/.test(seat.token);

/** @param {SavedSeat} seat */
export function saveSeat(seat) {
  write("sessionStorage", "seat", seat);
  write("localStorage", "seat", seat);
}

/**
 * Another tab may have taken a newer seat since, which stays the device's latest.
 * @param {SavedSeat} seat
 */
export function updateSeat(seat) {
  write("sessionStorage", "seat", seat);
  const latest = read("localStorage", "seat");
  const isLatest = latest?.gameId === seat.gameId && latest.token === seat.token;
  if (isLatest) write("localStorage", "seat", seat);
}

/**
 * Whether another tab has gone on with this token into a later game.
 * @param {string} gameId
 * @param {string} token
 */
export function hasPlayedOn(gameId, token) {
  const latest = read("localStorage", "seat");
  return latest?.token === token && latest.gameId !== gameId;
}

export function forgetSeat() {
  const [latest, own] = [read("localStorage", "seat"), savedSeat()];
  const isLatest = latest?.gameId === own?.gameId && latest?.token === own?.token;
  write("sessionStorage", "seat", {});
  if (isLatest) write("localStorage", "seat", null);
}

/** @returns {SavedSeat[]} Games against the computer that gave way to a tournament's. */
export function seatsAside() {
  const seats = read("localStorage", "aside");
  return Array.isArray(seats) ? seats.filter(isSeat) : [];
}

/** @param {SavedSeat} seat */
export const setAside = (seat) => write("localStorage", "aside", [...seatsAside(), seat]);

/** Makes the last of those the saved seat again, if there is no other. */
export function takeUpSeatAside() {
  const seats = seatsAside();
  const last = seats.pop();
  if (!last || savedSeat()) return;
  write("localStorage", "aside", seats);
  saveSeat(last);
}

/** @param {string} token */
export function forgetHeldBy(token) {
  const others = seatsAside().filter((seat) => seat.token !== token);
  write("localStorage", "aside", others);
  for (const storage of /** @type {const} */ (["sessionStorage", "localStorage"])) {
    if (read(storage, "seat")?.token === token) write(storage, "seat", null);
  }
  saveDepartures(savedDepartures().filter((each) => each.token !== token));
}

/**
 * The table as it was last shown, if that was to the same seat of the same game.
 * @param {View} view
 * @returns {View | null}
 */
export function savedTelling(view) {
  const told = read("sessionStorage", "told");
  return told?.id === view.id && told.you?.seat === view.you?.seat ? told : null;
}

/** @param {View} view */
export const saveTelling = (view) => write("sessionStorage", "told", view);

/** @returns {Departure[]} Seats that were left, of which the service has yet to hear. */
export function savedDepartures() {
  const departures = read("localStorage", "departures");
  return Array.isArray(departures) ? departures.filter(isSeat) : [];
}

/** @param {Departure[]} departures */
export function saveDepartures(departures) {
  write("localStorage", "departures", departures.slice(-MOST_DEPARTURES));
}

/** @returns {string[]} The last games with other people, latest first, whose series may go on. */
export function savedSeries() {
  const ids = read("localStorage", "series");
  return Array.isArray(ids)
    ? ids.filter((id) => typeof id === "string" && /^\w{16}$/.test(id))
    : [];
}

/** @param {string} gameId */
export const saveSeries = (gameId) =>
  write("localStorage", "series", [gameId, ...savedSeries()].slice(0, MOST_SERIES));

/**
 * How the player last arranged their hand.
 * @returns {string[]}
 */
export function savedOrder() {
  const order = read("sessionStorage", "order");
  return Array.isArray(order) ? order : [];
}

/** @param {string[]} order */
export const saveOrder = (order) => write("sessionStorage", "order", order);
