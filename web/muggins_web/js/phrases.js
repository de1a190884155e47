// The fixed phrases: saying one, hearing the others', and muting them.

import { buttonTo, byId, byIdAs, setText } from "./dom.js";
import { inWords } from "./problems.js";
import { prefer, preferences } from "./saved.js";
import { speak } from "./sound.js";
import { hasCompany, withShortNames } from "./words.js";

/** @type {Record<Schemas["SayRequest"]["phrase"], string>} */
const PHRASES = {
  hello: "Hello!",
  good_luck: "Good luck!",
  nice_hand: "Nice hand!",
  well_played: "Well played!",
  oops: "Oops!",
  one_moment: "One moment, please.",
  thanks: "Thank you!",
  good_game: "Good game!",
  goodbye: "I have to go. Goodbye!",
};
/** @type {Record<string, string>} */
const REFUSALS = {
  rate_limited: "That is a lot to say in a minute. Wait a little.",
  limit_reached: "You have said all that you can in this game.",
  forbidden: "You have left this table.",
};
const SHOWN_FOR = 6000;

const dialog = byIdAs("phrases", HTMLDialogElement);
const muteBox = byIdAs("mute", HTMLInputElement);
/** @type {Map<number, {words: string, timer: number}>} By seat. */
const bubbles = new Map();
/** @type {import("./session.js").Session | undefined} */
let present;

/** @param {number} seat */
export const justSaidBy = (seat) => bubbles.get(seat)?.words;

/**
 * A phrase is heard as it comes, however far behind the commentary is.
 * @param {import("./session.js").Session} session
 * @param {View} view
 * @param {GameEvent[]} events
 */
export function hearPhrases(session, view, events) {
  const canTalk = Boolean(view.you) && hasCompany(view) && view.phase !== "joining";
  byId("open-phrases").hidden = !canTalk;
  if (present !== session) {
    present = session;
    session.signal.addEventListener("abort", fallSilent);
    if (view.you?.mutes.length && !preferences.muted) tellMuting();
  }
  for (const { type, seat = 0, phrase, say } of events) {
    const isMuted = !phrase || (preferences.muted && seat !== view.you?.seat);
    if (type !== "said" || isMuted) continue;
    show(seat, Reflect.get(PHRASES, phrase) ?? say, withShortNames(view, say));
    if (seat !== view.you?.seat) speak(say);
  }
}

/**
 * @param {number} seat
 * @param {string} words For beside the seat.
 * @param {string} sentence For a screen reader, and where there are no seats.
 */
function show(seat, words, sentence) {
  clearTimeout(bubbles.get(seat)?.timer);
  const timer = setTimeout(() => {
    bubbles.delete(seat);
    if (!bubbles.size) setText("heard", "");
    present?.redraw();
  }, SHOWN_FOR);
  bubbles.set(seat, { words, timer });
  setText("heard", sentence);
  present?.redraw();
}

function fallSilent() {
  for (const { timer } of bubbles.values()) clearTimeout(timer);
  bubbles.clear();
  setText("heard", "");
  byId("open-phrases").hidden = true;
  dialog.close();
}

const tellMuting = () => present?.tell("mute", { muted: preferences.muted });

/** @param {Schemas["SayRequest"]["phrase"]} phrase */
async function sayPhrase(phrase) {
  dialog.close();
  const session = present;
  const refusal = await session?.tell("say", { phrase });
  if (refusal && !session?.signal.aborted) open(REFUSALS[refusal.code] ?? inWords(refusal));
}

function open(error = "") {
  muteBox.checked = preferences.muted;
  setText("phrases-error", error);
  if (!dialog.open) dialog.showModal();
}

byId("phrase-list").append(
  ...Object.entries(PHRASES).map(([phrase, words]) =>
    buttonTo({}, () => sayPhrase(/** @type {keyof typeof PHRASES} */ (phrase)), words),
  ),
);
byId("open-phrases").addEventListener("click", () => open());
muteBox.addEventListener("change", () => {
  prefer({ muted: muteBox.checked });
  tellMuting();
});
