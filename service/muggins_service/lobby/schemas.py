from muggins_engine import RULE_VALUES

from ..http import request_fields as f
from ..http.paging import PageQuery


class PublicGamesQuery(PageQuery):
    rated = f.Flag("Only rated games, or only the rest.", as_text=True)
    preset = f.choice("Only games of this preset.", RULE_VALUES["preset"])
    players = f.Whole("Only games with this many seats.", 2, 4, as_text=True)
    bots = f.Flag("Only games in which a bot sits, or only the rest.", as_text=True)
    max_seconds = f.Whole("Only games whose clock gives at most this long.", 1, as_text=True)
    min_rating = f.Whole("Only rated games with nobody below this.", as_text=True)
    max_rating = f.Whole("Only rated games with nobody above this.", as_text=True)


class LobbyQuery(PublicGamesQuery):
    away = f.Flag("Also rated games whose host has gone, for slow clocks.", as_text=True)
