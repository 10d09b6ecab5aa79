ARCHIVED = "This campaign is archived. The GM can bring it back in its settings."


class Refusal(Exception):
    """A service declined a change. The message is for the user, and `field` names the form field at fault."""

    def __init__(self, reason: str, field: str | None = None) -> None:
        super().__init__(reason)
        self.field = field


def require_room(count: int, limit: int, things: str) -> None:
    if count >= limit:
        raise Refusal(f"There is no room for more: the limit is {limit} {things}.")
