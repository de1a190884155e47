// A game against a bot, through openapi-fetch and the types that openapi-typescript makes.
import { randomUUID } from "node:crypto";
import createClient from "openapi-fetch";
import type { components, paths } from "./muggins.js";

type Schemas = components["schemas"];

const baseUrl = process.argv[2] ?? "http://127.0.0.1:8000";

function accepted<T>(answer: { data?: T; error?: Schemas["Problem"] }): NonNullable<T> {
  if (!answer.data) throw new Error(`Refused: ${answer.error?.detail}`);
  return answer.data;
}

const guest = createClient<paths>({ baseUrl });
const created = accepted(
  await guest.POST("/v1/games", {
    body: {
      seats: [{ name: "Ann", auto: { cut: false, go: false } }, { bot: "novice" }],
      clock: { seconds: 600 },
    },
  }),
);
const headers = { Authorization: `Bearer ${created.tokens[0]}` };
const seat = createClient<paths>({ baseUrl, headers });
const path = { game_id: created.game.id };

function move({ you, seq: seen }: Schemas["View"]) {
  if (!you) throw new Error("This view is a spectator's.");
  const params = { path, header: { "Idempotency-Key": randomUUID() } };
  const [card] = you.playable;
  if (you.actions.includes("discard")) {
    const cards = you.hand.slice(0, you.discard_count);
    return seat.POST("/v1/games/{game_id}/discard", { params, body: { cards, seen } });
  }
  if (card) return seat.POST("/v1/games/{game_id}/play", { params, body: { card, seen } });
  if (you.actions.includes("cut")) return seat.POST("/v1/games/{game_id}/cut", { params });
  return seat.POST("/v1/games/{game_id}/go", { params });
}

let game = created.game;
while (!game.result) game = accepted(await move(game)).game;

const params = { path };
const late = await seat.POST("/v1/games/{game_id}/go", { params });
const { scores } = accepted(await seat.GET("/v1/games/{game_id}/result", { params }));
const board = accepted(
  await seat.GET("/v1/games/{game_id}/board.svg", { params, parseAs: "text" }),
);
// This compiles only while the answer has one type, and not CSV's too.
const { items } = accepted(await guest.GET("/v1/history", { params: { query: { name: "Ann" } } }));
if (!items.some((row) => row.scores.join() === scores.join())) throw new Error("No such result.");
console.log([game.id, ...scores, late.error?.code, board.slice(0, 4)].join(" "));
