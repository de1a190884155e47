// The box that holds a transcript: filling it from a file, and pointing at one of its lines.

import { byId, byIdAs, html } from "../dom.js";

const LARGEST_FILE = 20e6;
const MOST_GAMES = 500;
const FIRST_LINE = /^(?=[ \t]*cribbage[ \t]*\d+[ \t]*$)/im;
const A_DEAL = /^[ \t]*deal[ \t\d]*:/im;

const box = byIdAs("study-game", HTMLTextAreaElement);
const picker = byIdAs("study-file", HTMLInputElement);
const chooser = byIdAs("study-which", HTMLSelectElement);

/**
 * @param {() => void} onFilled
 * @param {(words: string) => void} refuse
 */
export function setUpGameBox(onFilled, refuse) {
  byId("study-choose").addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    const [file] = picker.files ?? [];
    // So that the same file can be chosen again, once it has been put right.
    picker.value = "";
    if (!file) return;
    if (file.size > LARGEST_FILE) return refuse("That file is too large. Paste one game from it.");
    const text = await file.text().catch(() => "");
    if (!text.trim() || text.includes("\0")) return refuse("That file has no plain text in it.");
    const games = gamesIn(text);
    const fill = () => {
      box.value = games[chooser.selectedIndex] ?? "";
      onFilled();
    };
    chooser.replaceChildren(...games.map((game, at) => html("option", {}, titleOf(game, at))));
    chooser.onchange = fill;
    byId("study-which-field").hidden = games.length < 2;
    fill();
  });
}

/**
 * A download has many, and the service takes one at a time.
 * @param {string} text
 */
function gamesIn(text) {
  const games = text.split(FIRST_LINE).filter((part) => A_DEAL.test(part));
  return games.length > 1 ? games.slice(0, MOST_GAMES) : [text];
}

/**
 * @param {string} game
 * @param {number} index
 */
function titleOf(game, index) {
  /** @param {string} label */
  const header = (label) => game.match(new RegExp(`^${label}:(.*)`, "im"))?.[1]?.trim();
  const facts = [header("Date")?.slice(0, 10), header("Players")];
  return `${index + 1}. ${facts.filter(Boolean).join(" · ")}`;
}

/** @param {number} number From 1. */
export function selectLine(number) {
  const lines = box.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  box.focus();
  box.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
  // Browsers don't scroll to a selection. No line wraps, so each is as high as the next.
  const lineHeight = Number.parseFloat(getComputedStyle(box).lineHeight);
  box.scrollTo(0, (number - 0.5) * lineHeight - box.clientHeight / 2);
  box.scrollIntoView({ block: "nearest" });
}
