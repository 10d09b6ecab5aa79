"""Which calls a viewer's board shows."""

from campaigns.models import Campaign, Character, Member
from rolls.models import Audience
from rolls.play.visit import Visit

from .kinds import kind_of
from .loading import call_states, pending_calls
from .panel import CallPanel
from .state import CallState

# How many recent calls the GM can repeat.
RECENT = 4


def call_panels(visit: Visit, pending: list[CallState], mine: list[Character]) -> list[CallPanel]:
    """List those of the pending calls that the viewer's board shows."""
    panels = [_panel(visit, state, mine) for state in pending if state.is_known_to(visit.viewer)]
    if visit.member.is_gm:
        return panels
    # Whether a call that is not for everyone still waits for others is not a player's to know.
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


def recent_calls(visit: Visit) -> list[CallPanel]:
    """List, for the GM, the latest calls that differ from one another, to repeat."""
    panels: dict[tuple, CallPanel] = {}
    calls = list(visit.campaign.calls.filter(pending=False, challenge=None)[: RECENT * 3])
    # The first few usually differ, which spares reading the others' parts and answers.
    while calls and len(panels) < RECENT:
        for state in call_states(calls[:RECENT]):
            panel = _panel(visit, state, [])
            panels.setdefault((state.call.mode, panel.title, panel.versus, *panel.tags, *panel.asked), panel)
        del calls[:RECENT]
    return list(panels.values())[:RECENT]


def _panel(visit: Visit, state: CallState, mine: list[Character]) -> CallPanel:
    return kind_of(state.call.mode).panel(visit, state, mine)
