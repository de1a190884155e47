// A screen that only watches. Nobody scrolls a television, so its type is as large as will fit.

import { byId } from "../dom.js";

// In pixels, and as a part of the screen's height.
const [SMALLEST, LARGEST] = [14, 1 / 22];
const wide = matchMedia("(min-width: 56.25em)");

export const isTelevision = () => wide.matches && document.body.classList.contains("watching");

/** @param {boolean} hasPairs Their names need more room. */
export function fitToScreen(hasPairs) {
  const panel = byId("tournament");
  panel.style.fontSize = "";
  if (!isTelevision()) return;
  let [fits, tooLarge] = [SMALLEST, Math.min(innerHeight, innerWidth / 1.7) * LARGEST];
  while (tooLarge - fits > 0.5) {
    const size = (fits + tooLarge) / 2;
    panel.style.fontSize = `${size}px`;
    if (panel.scrollHeight > panel.clientHeight || isCramped((hasPairs ? 13 : 8) * size))
      tooLarge = size;
    else fits = size;
  }
  panel.style.fontSize = `${fits}px`;
}

/**
 * Whether a name has been cut so short that smaller type would read better.
 * @param {number} least In pixels.
 */
function isCramped(least) {
  return [...byId("tournament").querySelectorAll(".name")].some(
    (name) =>
      name.clientWidth < least &&
      [...name.children].some((part) => part.scrollWidth > part.clientWidth),
  );
}
