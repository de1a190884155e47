// The time left for the present move, in a game that has a clock.

import { byId, setText } from "./dom.js";

const HOUR = 3600;
const URGENT = 15;
let ticking = 0;

/** @param {View} [view] With none, the clock is put away. */
export function showClock(view) {
  clearInterval(ticking);
  const [deadline, allowed] = [view?.deadline, view?.clock?.seconds];
  if (!deadline || !allowed) return setText("clock", "");
  const isYours = Boolean(view?.you?.actions.length);
  const label = isYours ? "Your time" : view?.you ? "Their time" : "Time";
  const tick = () => {
    // The device's own time may be out.
    const left = Math.min(Math.max((Date.parse(deadline) - Date.now()) / 1000, 0), allowed);
    setText("clock", `${label} ${onTheFace(Math.floor(left))}`);
    byId("clock").classList.toggle("urgent", isYours && left < URGENT);
  };
  tick();
  ticking = setInterval(tick, 1000);
}

/** @param {number} seconds */
function onTheFace(seconds) {
  if (seconds >= HOUR) return `${Math.floor(seconds / HOUR)} h`;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
