"""A game against a bot, through the client that openapi-python-client makes: play.py URL"""

import sys
from typing import TypeVar
from uuid import uuid4

import httpx
from muggins_api import AuthenticatedClient, models
from muggins_api.api.games import create_game, get_board, get_result
from muggins_api.api.moves import cut_deck, discard_cards, play_card, say_go

T = TypeVar("T")


def accepted(answer: T | models.Problem | None) -> T:
    if answer is None or isinstance(answer, models.Problem):
        sys.exit(f"Refused: {answer}")
    return answer


def move(seat: AuthenticatedClient, game: models.View) -> models.Update | models.Problem | None:
    assert game.you
    you, key = game.you, str(uuid4())
    if "discard" in you.actions:
        discard = models.DiscardRequest(cards=you.hand[: you.discard_count], seen=game.seq)
        return discard_cards.sync(game.id, client=seat, body=discard, idempotency_key=key)
    if "play" in you.actions:
        play = models.PlayRequest(card=you.playable[0], seen=game.seq)
        return play_card.sync(game.id, client=seat, body=play, idempotency_key=key)
    if "cut" in you.actions:
        return cut_deck.sync(game.id, client=seat, idempotency_key=key)
    return say_go.sync(game.id, client=seat, idempotency_key=key)


def main(url: str) -> None:
    # The generator wants a token even where one is optional. This client sends none.
    guest = AuthenticatedClient(url, token="").set_httpx_client(httpx.Client(base_url=url))
    request = models.CreateGameRequest(
        seats=[
            models.SeatRequest(name="Ann", auto=models.AutoRequest(cut=False, go=False)),
            models.SeatRequest(bot=models.SeatRequestBot.NOVICE),
        ],
        clock=models.ClockRequest(seconds=600),
    )
    created = accepted(create_game.sync(client=guest, body=request))
    game, token = created.game, created.tokens[0]
    assert token
    seat = AuthenticatedClient(url, token=token)
    while game.result is None:
        game = accepted(move(seat, game)).game

    late = say_go.sync(game.id, client=seat)
    assert isinstance(late, models.Problem)
    result = accepted(get_result.sync(game.id, client=seat))
    board: str = accepted(get_board.sync(game.id, client=seat))
    print(game.id, *result.scores, late.code, board[:4])


if __name__ == "__main__":
    main(sys.argv[1])
