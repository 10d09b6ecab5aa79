"""What a simulated page's board shows."""

import re

# The opening tag of a part of the board, of a removed part's marker, or of a piece that is also sent alone.
_START = re.compile(rb'<\w+ +id="((?:part|row|tracks)-[^"]*)"( data-gone)?')


class Board:
    def __init__(self) -> None:
        # The HTML of each part, by its id.
        self.parts: dict[str, bytes] = {}

    def replace(self, html: bytes) -> None:
        self.parts = {}
        self.update(html)

    def update(self, html: bytes) -> None:
        pieces = _START.split(html)
        for name, gone, rest in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
            if gone:
                self.parts.pop(name.decode(), None)
            else:
                self.parts[name.decode()] = rest

    def part(self, section: str, name: str) -> bytes:
        return self.parts.get(f"part-{section}-{name}", b"")

    def progress(self, challenge: str) -> bytes:
        return self.parts[f"tracks-{challenge}"].partition(b"</div>")[0]

    def names(self, section: str) -> list[str]:
        prefix = f"part-{section}-"
        return [name.removeprefix(prefix) for name in self.parts if name.startswith(prefix)]

    def asks(self, call: str, character: str) -> bool:
        """Tell whether the board has a button that answers the call for the character."""
        panel = self.part("call", call)
        prompt = panel and self.parts.get(f"row-{call}-{character}", panel)
        return answer_path(call, character) in prompt


def answer_path(call: str, character: str) -> bytes:
    return f"/{call}/answer/{character}/".encode()
