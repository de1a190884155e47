// A simple bot that needs no packages. Try it: muggins match "node examples/bot.mjs" novice
import { createInterface } from "node:readline";

const rank = (card) => "A23456789TJQK".indexOf(card[0]) + 1;
const value = (card) => Math.min(rank(card), 10);
const best = (options, rate) => options.reduce((a, b) => (rate(b) > rate(a) ? b : a));

function groups(cards, size) {
  if (size === 0) return [[]];
  return cards.flatMap((card, at) =>
    groups(cards.slice(at + 1), size - 1).map((rest) => [card, ...rest]),
  );
}

// Two for each fifteen and pair, and one for neighbours, which may become a run.
function promise(cards) {
  const fifteens = [2, 3, 4]
    .flatMap((size) => groups(cards, size))
    .filter((group) => group.reduce((sum, card) => sum + value(card), 0) === 15);
  const gaps = groups(cards, 2).map(([one, other]) => Math.abs(rank(one) - rank(other)));
  return gaps.reduce((sum, gap) => sum + Math.max(2 - gap, 0), 2 * fifteens.length);
}

function rateDiscard({ you, dealer }, thrown) {
  const kept = you.hand.filter((card) => !thrown.includes(card));
  return promise(kept) + (dealer === you.seat ? 1 : -1) * promise(thrown);
}

// Fifteen, 31 or a pair first; then leave no 5 or 21 for a ten to score on; then shed the highest.
function rateCard({ count, pile }, card) {
  const after = count + value(card);
  const scores = [15, 31].includes(after) + (pile.at(-1)?.[0] === card[0]);
  return 100 * scores - 20 * [5, 21].includes(after) + value(card);
}

function choose(view) {
  const { actions, hand, discard_count, playable } = view.you;
  if (actions.includes("discard")) {
    const cards = best(groups(hand, discard_count), (thrown) => rateDiscard(view, thrown));
    return { action: "discard", cards };
  }
  return { action: "play", card: best(playable, (card) => rateCard(view, card)) };
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(choose(JSON.parse(line))));
}
