"""When the service may have shown a write that no replica had, and that was then undone."""

# An event is stamped before it is written, and the write may wait this long for Redis.
_STAMP_TO_WRITE = 3000


class Failovers:
    def __init__(self, spans):
        self.spans = spans

    def overlap(self, during):
        return any(during.start <= end and start <= during.end for start, end in self.spans)

    def may_undo(self, event):
        return any(start - _STAMP_TO_WRITE <= event.at <= end for start, end in self.spans)
