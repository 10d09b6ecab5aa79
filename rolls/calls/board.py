"""Which calls a viewer's board shows."""

from collections import defaultdict

from campaigns.models import Campaign, Character, Member
from rolls.models import Audience, Call, Part
from rolls.play.visit import Visit

from .kinds import kind_of
from .loading import call_states, pending_calls
from .panel import CallPanel
from .state import CallState

# How many recent calls the GM can repeat.
RECENT = 4
# Recent calls are listed once if they ask the same characters and differ only in these fields.
_OCCASION = {"id", "created", "reason", "digest", "place", "threshold", "reset_at", "closed"}
_TERMS = [each.attname for each in Call._meta.fields if each.name not in _OCCASION]


def call_panels(visit: Visit, pending: list[CallState], mine: list[Character]) -> list[CallPanel]:
    """Return the panels of the pending calls that the viewer's board shows."""
    panels = [_panel(visit, state, mine) for state in pending if state.is_known_to(visit.viewer)]
    if visit.member.is_gm:
        return panels
    # A player must not learn whether a private call is still waiting for others.
    return [
        panel
        for panel in panels
        if panel.wants_me
        or panel.helping
        or (
            panel.call.audience == Audience.EVERYONE
            and (panel.could_help or panel.state.judged_by != "target")
        )
    ]


def public_calls(campaign: Campaign) -> list[CallPanel]:
    """List the pending calls that every player knows of, as they look to someone with no character."""
    visit = Visit(Member(campaign=campaign))
    known = (state for state in pending_calls(campaign.pk) if state.is_known_to(visit.viewer))
    panels = (_panel(visit, state, []) for state in known)
    return [panel for panel in panels if panel.awaited or panel.state.judged_by != "target"]


def recent_calls(visit: Visit, mine: list[Character]) -> list[CallPanel]:
    """List the latest distinct calls, which the GM can repeat."""
    panels: dict[tuple, CallPanel] = {}
    ended = visit.campaign.calls.filter(pending=False, challenge=None).exclude(mode=Call.Mode.SAVE)
    calls = _without_repeats(list(ended[: RECENT * 3]))
    # The first few calls usually differ, so the others' parts and answers are seldom read.
    while calls and len(panels) < RECENT:
        for state in call_states(calls[:RECENT]):
            panel = _panel(visit, state, mine)
            cast = (tuple(group) for group in state.picked.values())
            terms = (state.call.mode, state.call.places, panel.title, panel.versus, *panel.tags)
            panels.setdefault((*terms, *cast), panel)
        del calls[:RECENT]
    return list(panels.values())[:RECENT]


def _without_repeats(calls: list[Call]) -> list[Call]:
    """Drop the calls that repeat an earlier one in the list, so that their answers are never read."""
    # A choice of skills has terms in another table, so such a call never counts as a repeat here.
    terms = {
        call: call.pk if call.offers_choice else repr([getattr(call, name) for name in _TERMS])
        for call in calls
    }
    if len(set(terms.values())) == len(calls):
        return calls
    casts = defaultdict(set)
    for call_id, *part in Part.objects.filter(call__in=calls).values_list(
        "call", "character", "role", "count"
    ):
        casts[call_id].add(tuple(part))
    firsts: dict[tuple, Call] = {}
    for call in calls:
        firsts.setdefault((terms[call], frozenset(casts[call.pk])), call)
    return list(firsts.values())


def _panel(visit: Visit, state: CallState, mine: list[Character]) -> CallPanel:
    return kind_of(state.call.mode).panel(visit, state, mine)
