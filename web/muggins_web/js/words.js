// The few words that the table supplies itself. Commentary and refusals come from the API.

/**
 * Without the controls that set a direction. A stray one would break out of even a `bdi`.
 * @param {string} name
 */
export const plainName = (name) => name.replace(/[\u202a-\u202e\u2066-\u2069]/g, "");

/**
 * Isolated, so that a right-to-left name can't turn the sentence around it.
 * @param {View} view
 * @param {number} seat
 */
export const nameOf = (view, seat) =>
  `\u2068${plainName(view.seats[seat]?.name ?? "Open seat")}\u2069`;

/**
 * @param {View} view
 * @param {number} seat
 */
export const whose = (view, seat) => (seat === view.you?.seat ? "Your" : `${nameOf(view, seat)}’s`);

/** @param {View} view */
export const hostName = (view) =>
  view.app ? `\u2068${plainName(view.app)}\u2069` : nameOf(view, 0);

/** @param {View} view */
export const cribName = (view) => (view.rules.preset.startsWith("family") ? "kitty" : "crib");

/**
 * @param {View} view
 * @param {number} side
 */
export function sideName(view, side) {
  const seats = [...view.seats.keys()].filter((seat) => view.seats[seat]?.side === side);
  return seats.map((seat) => nameOf(view, seat)).join(" & ");
}

/** @param {number} number */
export const points = (number) => `${number} ${number === 1 ? "point" : "points"}`;
