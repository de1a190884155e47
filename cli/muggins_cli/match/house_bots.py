"""A house bot that runs here. The service seats none as the host, so a match of two needs this."""

from msgspec.structs import asdict

import muggins_client as api
import muggins_engine as engine
from muggins_strategy.bots import BOTS, load_lookups


def local_house_bot(name: str) -> api.Bot:
    load_lookups()

    def choose(view: api.PlayerView) -> api.Move:
        # The view hides the seed. The cards in hand differ from game to game as it does.
        seed = "".join(view.you.hand + view.you.discards)
        action = BOTS[name].choose(_engine_view(view), seed)
        if isinstance(action, engine.Discard):
            return api.Move.discard(action.cards)
        assert isinstance(action, engine.Play)
        return api.Move.play(action.card)

    return choose


def _engine_view(view: api.PlayerView) -> engine.View:
    """As far as discards and the play need it."""
    you = view.you
    return engine.View(
        view.seq,
        engine.Phase(view.phase),
        engine.Rules(**asdict(view.rules)),
        tuple(
            engine.SeatView(*(getattr(seat, name) for name in engine.SeatView._fields))
            for seat in view.seats
        ),
        tuple(engine.SideView(side.score, side.back_peg) for side in view.sides),
        view.deal_number,
        view.dealer,
        view.starter,
        view.crib_size,
        view.count,
        view.pile,
        None,
        view.waiting_on,
        engine.OwnView(**{**asdict(you), "auto": engine.Auto(**asdict(you.auto))}),
        None,
    )
