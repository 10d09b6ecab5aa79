"""What a player with an empty cache is sent for the table page."""

import json
import re
from urllib.parse import urljoin

from bs4 import BeautifulSoup

from .phones import Phone
from .wire import Response


async def first_load(phone: Phone) -> dict[str, int]:
    """Count bytes by address, with headers, for all that a page, style sheet or manifest names."""
    sizes, due = {}, [phone.table.url("table")]
    while due:
        if (path := due.pop()) not in sizes:
            response = await phone.get(path)
            sizes[path] = response.size
            due += [urljoin(path, each) for each in _named_by(response) if not each.startswith("data:")]
    sizes["stream, with its first board"] = await phone.listen()
    phone.hang_up()
    return sizes


def _named_by(response: Response) -> list[str]:
    kind = response.headers[b"content-type"]
    if b"html" in kind:
        tags = BeautifulSoup(response.body, "html.parser").select("link[href], [src]")
        return [str(tag.get("href") or tag["src"]) for tag in tags]
    if b"css" in kind:
        return re.findall(r"""url\(["']?([^"')]+)""", response.body.decode())
    if b"manifest" in kind:
        return [icon["src"] for icon in json.loads(response.body)["icons"]]
    return []
