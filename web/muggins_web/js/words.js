// The few words that the table supplies itself. Commentary comes from the API.

/**
 * Without the controls that set a direction. A stray one would break out of even a `bdi`.
 * @param {string} name
 */
export const plainName = (name) => name.replace(/[\u202a-\u202e\u2066-\u2069]/g, "");

/** @typedef {{seats: {name: string | null}[]}} Company Those at a table, or in a tournament. */

// A name of more letters than this is cut short in a sentence.
const LONGEST = 16;
const TELLING = 3;
// Even the narrowest name plate has room for this many letters.
const ALWAYS_SHOWN = 5;

/**
 * Isolated, so that a right-to-left name can't turn the sentence around it.
 * @param {string} name
 */
export const isolated = (name) => `\u2068${plainName(name)}\u2069`;

/**
 * A name in three parts. The middle one tells it from the likest at the table, and is never cut.
 * @param {Company} view
 * @param {number} seat
 * @returns {[string, string, string]}
 */
export function nameParts(view, seat) {
  const names = view.seats.map(({ name }) => lettersOf(plainName(name ?? "Open seat")));
  const letters = names[seat] ?? [];
  const alike = names.map((other, number) => {
    const differsAt = letters.findIndex(
      (each, at) => each.toLowerCase() !== other[at]?.toLowerCase(),
    );
    return number === seat ? 0 : differsAt < 0 ? letters.length - TELLING : differsAt;
  });
  const difference = Math.max(...alike);
  if (difference < ALWAYS_SHOWN) return [letters.join(""), "", ""];
  // The start of a word is easier to know than its middle.
  const near = [0, 1, 2].map((back) => difference - back);
  const start = near.find((at) => /[\s-]/.test(letters[at - 1] ?? "")) ?? difference;
  const part = (from = 0, to = letters.length) => letters.slice(from, to).join("");
  return [part(0, start), part(start, start + TELLING), part(start + TELLING)];
}

/**
 * With its accents and whatever joins it to the next, so that neither is cut off.
 * @param {string} text
 * @returns {string[]}
 */
const lettersOf = (text) => text.match(/\P{M}(?:\p{M}|\u200d\P{M})*|\p{M}+/gu) ?? [];

/**
 * For a sentence.
 * @param {Company} view
 * @param {number} seat
 */
export function nameOf(view, seat) {
  const parts = nameParts(view, seat);
  /** @type {(text: string, most: number) => string} */
  const upTo = (text, most) => {
    const letters = lettersOf(text);
    return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
  };
  const [head, telling, tail] = parts;
  if (!telling || lettersOf(parts.join("")).length <= LONGEST) {
    return isolated(upTo(parts.join(""), LONGEST));
  }
  return isolated(upTo(head, LONGEST / 2) + upTo(telling + tail, LONGEST / 2));
}

/**
 * The service's sentence, with long names cut short as they are elsewhere on the table.
 * @param {View} view
 * @param {string} words
 */
export function withShortNames(view, words) {
  const names = view.seats.map(({ name }, seat) => ({ name: plainName(name ?? ""), seat }));
  // The longest first, since one name may be the start of another.
  return names
    .filter(({ name }) => lettersOf(name).length > LONGEST)
    .sort((a, b) => b.name.length - a.name.length)
    .reduce(
      (text, { name, seat }) => text.split(name).join(nameOf(view, seat)),
      withWholeScores(words),
    );
}

/**
 * @param {View} view
 * @param {number} seat
 */
export const whose = (view, seat) => (seat === view.you?.seat ? "Your" : `${nameOf(view, seat)}’s`);

/**
 * Those whose cards the computer has taken over.
 * @param {View} view
 */
export const leavers = (view) =>
  view.seats.flatMap(({ stands_in_for: name }) => (name ? [isolated(name)] : []));

/** @param {View} view */
export const hostName = (view) => (view.app ? isolated(view.app) : nameOf(view, 0));

/** @param {View} view */
export const isHost = (view) => !view.app && view.you?.seat === 0;

/**
 * Whether another seat is a person's or a bot account's, and not the computer's.
 * @param {View} view
 */
export const hasCompany = ({ seats, you }) =>
  seats.some((seat, number) => !seat.bot && number !== you?.seat);

/** @param {{preset: string, target?: number}} rules */
export function gameName({ preset, target }) {
  if (preset === "family") return "Family five-card";
  if (preset === "family_six") return "Family six-card";
  return `${preset === "classic" ? "Classic" : "Six-card"} to ${target}`;
}

/** @type {Record<string, string>} The pools of ratings, by the rules' `deal`. */
export const POOLS = { six_card: "Six-card and Classic", family_five: "Family five-card" };

/** @param {{value: number, provisional: boolean}} rating */
export const ratingText = ({ value, provisional }) =>
  `${Math.round(value)}${provisional ? "?" : ""}`;

/** @param {string} time */
export const dayOf = (time) => new Date(time).toLocaleDateString("en-GB", { dateStyle: "medium" });

/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/** @param {View} view */
export const cribName = (view) => (view.rules.preset.startsWith("family") ? "kitty" : "crib");

/**
 * @param {View} view
 * @param {number} side
 */
export function sideName(view, side) {
  const seats = [...view.seats.keys()].filter((seat) => view.seats[seat]?.side === side);
  /** @param {number} seat */
  const mark = (seat) => (view.seats[seat]?.kind === "bot" ? "\u00a0(bot)" : "");
  return seats.map((seat) => nameOf(view, seat) + mark(seat)).join(" & ");
}

/**
 * So that no line ends in the middle of a score, such as "121 to 98".
 * @param {string} words
 */
export const withWholeScores = (words) =>
  words.replace(/\d+ to \d+( (to|and) \d+)?/g, (score) => score.replaceAll(" ", "\u00a0"));

/** @param {number} number */
export const points = (number) => `${number} ${number === 1 ? "point" : "points"}`;
