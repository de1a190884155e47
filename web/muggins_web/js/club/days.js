// Days in the reader's own time zone. A day is written as a date field has it: "2027-01-31".

/** @param {Date | string} moment */
export function dayOf(moment) {
  const date = new Date(moment);
  const twoDigits = (/** @type {number} */ number) => String(number).padStart(2, "0");
  return `${date.getFullYear()}-${twoDigits(date.getMonth() + 1)}-${twoDigits(date.getDate())}`;
}

export const today = () => dayOf(new Date());

/** @param {unknown} text */
export const isDay = (text) =>
  typeof text === "string" && /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text));

/**
 * The exact time at which that day's clocks show the hour. 24 is its end, however long it was.
 * @param {string} day
 * @param {number} hour
 */
export function timeOn(day, hour) {
  const date = new Date(`${day}T12:00`);
  date.setHours(hour);
  return date.toISOString();
}

/** @param {string} moment */
export const dateInWords = (moment) =>
  new Date(moment).toLocaleDateString("en-GB", { dateStyle: "medium" });

// What a date field allows.
export const DAYS = { min: "1970-01-02", max: "2999-12-31" };
