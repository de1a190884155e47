from ..http import request_fields as f
from ..http.answer_fields import Answer, text
from ..http.paging import PageQuery


class RegisterRequest(f.Request):
    name = f.name("Not yet registered by anyone.", required=True)


class PlayerKey(Answer):
    name = text()
    key = text("Shown only here, and there is no other way back to the name. Keep it secret.")


class MyGamesQuery(PageQuery):
    waiting = f.Flag("Only the games that await you, or only those that don't.", as_text=True)
