ARCHIVED = "This campaign is archived. The GM can bring it back in its settings."


class Refusal(Exception):
    """A change that was not made, with the reason in words for whoever asked for it."""

    def __init__(self, reason: str, field: str | None = None) -> None:
        super().__init__(reason)
        self.field = field


def require_room(count: int, limit: int, things: str) -> None:
    if count >= limit:
        raise Refusal(f"There is no room for more: the limit is {limit} {things}.")
