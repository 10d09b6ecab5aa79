"""The ready foes that a GM's form offers. Each becomes an NPC only when a form that picks it goes through.

A ready foe is known by its name. An NPC of that name, however it was made or edited, takes the foe's place.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, count

from campaigns.models import Character, Member, new_id
from campaigns.sheets.ready import build, make_from, ready_sheets
from campaigns.starters.ready import ReadySheet
from campaigns.support.names import folded
from campaigns.support.refusal import Refusal
from rolls.rules.values import IllegalMove

from .visit import Visit


@dataclass(frozen=True)
class ReadyFoe:
    sheet: ReadySheet
    # The sheet's name, with a number if a retired NPC has that name.
    name: str
    # The NPC who already has this name, if any.
    npc: Character | None
    # The id that the foe gets if it becomes an NPC.
    pk: str = field(default_factory=new_id)

    def unsaved(self, visit: Visit) -> Character:
        """Return the NPC that the foe would become, and let the visit know its weapons. Nothing is stored."""
        npc, weapons = build(visit.campaign, self.sheet, pk=self.pk, name=self.name)
        visit.table_data.suppose_weapons(npc.pk, weapons)
        return npc


def ready_foes(visit: Visit, npcs: Sequence[Character]) -> list[ReadyFoe]:
    """List the ready foes that fit the campaign, from the weakest up. `npcs` are the NPCs in play."""
    sheets = ready_sheets(visit.campaign, npcs=True)
    if not sheets:
        return []
    retired = visit.campaign.characters.filter(is_npc=True, is_copy=False, retired=True)
    taken = set(map(folded, retired.values_list("name", flat=True)))
    by_name = {folded(each.name): each for each in npcs}
    names = (_free_name(sheet.name, taken) for sheet in sheets)
    return [
        ReadyFoe(sheet, name, by_name.get(folded(name))) for sheet, name in zip(sheets, names, strict=True)
    ]


def _free_name(name: str, taken: set[str]) -> str:
    numbered = (f"{name} {number}" for number in count(2))
    return next(each for each in chain([name], numbered) if folded(each) not in taken)


def make_npcs(by: Member, foes: Iterable[ReadyFoe]) -> None:
    """Add ready foes to the NPC list. Call this in the transaction that uses them, so a refusal adds none."""
    for foe in foes:
        try:
            make_from(by, foe.sheet, pk=foe.pk, name=foe.name)
        except Refusal as refusal:
            raise IllegalMove(f"{foe.name} can't join your NPCs. {refusal}") from refusal
