"""A group check: everyone makes a check, and the group succeeds if at least half of them do."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from campaigns.access import controlled_character
from campaigns.models import Character
from campaigns.support.http import done
from campaigns.support.pasted import published
from campaigns.support.writing import writing
from rolls.log.entries import append, standing_news
from rolls.log.readdressing import readdress, withdraw
from rolls.models import Audience, Entry, Kind, Part
from rolls.play.responses import at_table
from rolls.play.visit import Visit
from rolls.rules.groups import group_chance, group_succeeds
from rolls.rules.values import SUCCESSES, IllegalMove
from rolls.wording import listed, whole_percent

from ..choice import ChoiceFields
from ..draft import CallDraft
from ..loading import call_state, call_state_as, known_call
from ..panel import CallPanel
from ..preview import MOST_JUDGED, Preview
from ..settling import redraw_call, settle_call
from ..state import CallState
from . import CallKind, Family

# The verdict names this many excused characters, and counts the rest.
MOST_NAMED = 12


class Group(CallState):
    """A group check. Its verdict is in the log whenever nobody is left to roll."""

    roles = (Part.Role.ACTOR, Part.Role.EXCUSED)
    answers_stand_alone = True

    def require_waiting(self, character: Character) -> None:
        if character in self.excused:
            raise IllegalMove(f"The GM has excused {character.name} from this.")
        super().require_waiting(character)

    def after_settling(self) -> None:
        """Post the group's verdict, and withdraw an earlier verdict that no longer holds."""
        earlier, verdict = standing_news(Kind.CONTEST, call=self.call), self._verdict()
        if _gist(earlier) == _gist(verdict):
            return
        if earlier:
            withdraw(earlier)
        if verdict:
            append(verdict)

    def after_hiding(self, roll: Entry) -> None:
        verdicts = Entry.objects.filter(call=self.call, kind=Kind.CONTEST, number__gt=roll.number)
        for verdict in verdicts.filter(audience=Audience.EVERYONE):
            readdress(verdict, Audience.GM, None)

    def after_revealing(self) -> None:
        self.after_settling()

    def _verdict(self) -> Entry | None:
        call, answers = self.call, self.answers
        if self.waiting or call.closed or not answers:
            return None
        successes = sum(each.outcome in SUCCESSES for each in answers)
        rolled = " or ".join(sorted({each.what for each in answers}))
        ending = "succeeds" if group_succeeds(successes, len(answers)) else "fails"
        # An NPC who made no roll stays unnamed.
        excused = listed((each for each in self.excused if not each.is_npc), MOST_NAMED)
        lines = [
            published(call.reason),
            f"{successes} of {len(answers)} made it.",
            excused and f"Excused: {excused}.",
        ]
        # The count would give away any roll that someone may not see.
        is_public = all(each.audience == Audience.EVERYONE for each in answers)
        return Entry(
            campaign_id=call.campaign_id,
            kind=Kind.CONTEST,
            call=call,
            audience=Audience.EVERYONE if is_public else Audience.GM,
            what=f"{rolled[:280]}: the group {ending}",
            text="\n".join(filter(None, lines)),
        )


def _gist(verdict: Entry | None) -> tuple[str, ...]:
    return (verdict.what, verdict.text, verdict.audience) if verdict else ()


class GroupDraft(CallDraft):
    def chances(self) -> list[tuple[str, str]]:
        actors = self.picked()[Part.Role.ACTOR]
        if len(set(actors)) > MOST_JUDGED:
            return []
        chance_of = {each: self.prospect(each, Part.Role.ACTOR).chance for each in set(actors)}
        known = [chance for each in actors if (chance := chance_of[each]) is not None]
        return [("The group", whole_percent(group_chance(known))), *super().chances()] if known else []


class GroupPreview(Preview):
    follows_picks = True

    def summary(self) -> str:
        chances = self.chances_of_picked()
        return f"The group’s chance: {whole_percent(group_chance(chances))}" if chances else ""


class GroupPanel(CallPanel):
    may_excuse = True

    @property
    def own_tags(self) -> list[str]:
        return ["Half must succeed"]


def set_excused(*, visit: Visit, call_id: str, character: Character, excused: bool) -> None:
    """Excuse a character who has yet to roll for a group, or take back an excuse from any kind of call."""
    with writing(visit.campaign):
        before = call_state_as(Group, call_id) if excused else call_state(call_id)
        if excused == (character in before.excused):
            return
        if before.call.closed:
            raise IllegalMove("This call is over.")
        if excused:
            before.require_waiting(character)
        elif character.has_fallen and not before.waiting:
            raise IllegalMove(f"{character.name} is {character.state}. Mark them up first.")
        elif character.is_away and not before.waiting:
            raise IllegalMove(f"{character.name} is away. Mark them as back first.")
        role = Part.Role.EXCUSED if excused else Part.Role.ACTOR
        before.call.parts.filter(character=character).update(role=role)
        after = call_state(call_id)
        settle_call(after)
        redraw_call(before if excused else after)


@at_table("POST", gm=True)
def excuse_view(request: HttpRequest, visit: Visit, call_id: str, character_id: str) -> HttpResponse:
    call, character = known_call(visit.viewer, call_id).call, controlled_character(visit.member, character_id)
    set_excused(visit=visit, call_id=call.pk, character=character, excused="undo" not in request.POST)
    return done()


KIND = CallKind(
    "Group",
    "Everyone rolls, and the group succeeds if at least half do.",
    family=Family.CHECK,
    choice="As a group",
    needs_target=True,
    has_audience=True,
    extras=("alternatives",),
    state=Group,
    draft=GroupDraft,
    fields=ChoiceFields,
    preview=GroupPreview,
    panel=GroupPanel,
    urls=[path("excuse/<character_id>/", excuse_view, name="excuse")],
)
