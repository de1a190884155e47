from ..http import request_fields as f
from ..http.answer_fields import Answer, text


class AfterQuery(f.Request):
    after = f.Whole("The last `seq` that you have.", as_text=True, load_default=0)


class EventsQuery(AfterQuery):
    wait = f.Whole("Seconds to wait for an event.", most=60, as_text=True, load_default=0)


class StreamQuery(AfterQuery):
    ticket = f.text("In place of `Authorization`.", 200)


class Ticket(Answer):
    ticket = text("For the stream's `ticket` parameter. It shows the seat's cards: keep it secret.")
