"""A dialog with the whole of a list that a board cuts short or leaves out."""

from django.http import Http404, HttpRequest, HttpResponse

from rolls.play.responses import at_table, fragment
from rolls.play.visit import Visit

from .board import Board, BoardOptions
from .pending import Pending
from .sections import sections_of

# Each list's section and title, by the name of its partial in rolls/table/_lists.html.
LISTS = {
    "rollers": ("call", "Who rolls"),
    "helpers": ("call", "Helpers"),
    "others": ("call", "Someone else tries"),
    "contenders": ("challenge", "Act for someone"),
    "order": ("round", "The order"),
    "declaring": ("round", "Still to roll initiative"),
    "bystanders": ("round", "Join the fight"),
    "acting": ("round", "Acting now"),
    "hits_owed": ("round", "Damage to come"),
    "hits": ("offer", "More damage to roll"),
    "late_heroes": ("offer", "More rolls that can take a hero point"),
    "party": ("party", "Party"),
    "npcs": ("party", "NPCs"),
}


@at_table("GET")
def long_list(request: HttpRequest, visit: Visit, listing: str) -> HttpResponse:
    """Show one list in full. It comes from the viewer's own board, which decides what they may see."""
    if listing not in LISTS:
        raise Http404
    name, title = LISTS[listing]
    board = Board(visit, BoardOptions.of(request), Pending(visit.campaign.pk, [visit.member]))
    section = sections_of(board).get(name)
    context = {"board": board, "title": title}
    for part in section(board, "") if section else ():
        if part.name == request.GET.get("of", ""):
            context |= part.context | {"list": f"rolls/table/_lists.html#{listing}"}
    return fragment(request, visit, "rolls/table/_list_dialog.html", **context)
