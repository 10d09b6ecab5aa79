"""An adventure: a campaign's rules, skills, NPCs and scenes, with nothing of its players or its play."""

from collections.abc import Callable, Iterator
from contextlib import closing
from tempfile import SpooledTemporaryFile
from typing import Any

import msgspec

from campaigns.models import Campaign, Member, User
from campaigns.support.problems import BadFile
from campaigns.support.refusal import Refusal
from rolls.models import Cue
from rolls.play.setups import Setup
from rolls.prep.stored import rewritten
from rolls.rules import RULESETS

from .export import Chunks, rows_of, snapshot, write
from .reading import read_campaign
from .saving import Import
from .schema import ADVENTURE, ADVENTURE_CAMPAIGN, ADVENTURE_SECTIONS, ADVENTURE_VERSION, Section

_IN_MEMORY = 2**22


def export_adventure(member: Member) -> Chunks:
    """Yield the file in pieces, as `export_campaign` does."""
    campaign = member.campaign
    with snapshot():
        [settings] = rows_of(ADVENTURE_CAMPAIGN, campaign)
        head = {"format": ADVENTURE, "version": ADVENTURE_VERSION, "campaign": settings}
        ruleset, without_party = RULESETS[campaign.ruleset], party_remover(campaign)

        def rows(section: Section) -> Iterator[dict[str, Any]]:
            with closing(rows_of(section, campaign)) as found:
                for row in found:
                    if section.model is Cue:
                        stored = msgspec.json.decode(row["setup"])
                        row["setup"] = rewritten(ruleset, row["what"], stored, without_party)
                    yield row

        yield from write(head, ADVENTURE_SECTIONS, rows)


def party_remover(campaign: Campaign) -> Callable[[Setup], Setup]:
    """Return a function that takes the campaign's player characters out of a setup."""
    party = set(campaign.characters.filter(is_npc=False).values_list("pk", flat=True))
    return lambda setup: setup.without_group(party)


def copy_campaign(*, by: Member, user: User, name: str, pk: str) -> None:
    """Make a new campaign from the same adventure file that the member could download."""
    with SpooledTemporaryFile(_IN_MEMORY) as file:
        for chunk in export_adventure(by):
            file.write(chunk)
        try:
            document = read_campaign(file)
        except BadFile as error:
            raise Refusal(f"It can't be copied. {error}") from error
    document.campaign.name = name
    for _ in Import(document, user=user, pk=pk, gm_name=by.name).steps():
        pass
