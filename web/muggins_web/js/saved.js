// What the device remembers: the player's choices, and the seat that they are in.

const defaults = {
  player: "",
  club: "",
  company: "computer",
  game: "family",
  level: "novice",
  players: "2",
  count: false,
  sound: true,
  pace: "normal",
};

/**
 * `commitment` is as first seen, and `entropy` is what this device adds to the shuffle.
 * @typedef {{gameId: string, token: string, commitment: string | null, entropy: string}} SavedSeat
 */

/**
 * Storage may be blocked or damaged. The game then goes on without it.
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 */
function read(storage, key) {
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
function write(storage, key, value) {
  try {
    window[storage].setItem(`muggins.${key}`, JSON.stringify(value));
  } catch {
    // As for reading.
  }
}

const stored = Object.entries(read("localStorage", "preferences") ?? {});
const usable = stored.filter(
  ([name, value]) => typeof value === typeof Reflect.get(defaults, name),
);

/** @type {Readonly<typeof defaults>} */
export const preferences = { ...defaults, ...Object.fromEntries(usable) };

/** @param {Partial<typeof defaults>} changes */
export function prefer(changes) {
  write("localStorage", "preferences", Object.assign(preferences, changes));
}

/**
 * This tab's seat, so that two tabs can play each other; or else the device's latest.
 * @returns {SavedSeat | null}
 */
export function savedSeat() {
  const seat = read("sessionStorage", "seat") ?? read("localStorage", "seat");
  return typeof seat?.gameId === "string" && /^[\w-]+$/.test(seat.token) ? seat : null;
}

/** @param {SavedSeat} seat */
export function saveSeat(seat) {
  write("sessionStorage", "seat", seat);
  write("localStorage", "seat", seat);
}

export function forgetSeat() {
  const isLatest = read("localStorage", "seat")?.token === savedSeat()?.token;
  write("sessionStorage", "seat", {});
  if (isLatest) write("localStorage", "seat", null);
}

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
