"""What contests and sneaks share: rolls that are compared with each other, and an outcome to reveal."""

from dataclasses import replace
from typing import ClassVar

from campaigns.models import Character
from campaigns.support.pasted import published
from campaigns.support.writing import writing
from rolls.log.entries import append, post_news, standing_news, strike_out
from rolls.log.listing import Item, set_items
from rolls.models import Audience, Call, Entry, Kind, Part
from rolls.play.batches import still_to_go
from rolls.play.taps import Tap
from rolls.play.terms import Terms
from rolls.play.visit import Subject, Visit
from rolls.rules.values import IllegalMove, Result
from rolls.wording import listed

from .answers import roll_for_the_rest
from .loading import call_state_as
from .settling import close_call, redraw_call, settle_call
from .state import CallState


class Opposed(CallState):
    """A call that stays pending until the GM reveals its outcome. NPCs roll unseen."""

    roles: ClassVar[tuple[str, ...]] = (Part.Role.ACTOR, Part.Role.EXCUSED)

    def outcome(self, visit: Visit) -> tuple[str, list[Item]]:
        """Return the outcome in a few words, and a line for each character."""
        raise NotImplementedError

    @classmethod
    def too_late(cls, call: Call, answer: Entry) -> str:
        # Even a withdrawn outcome makes it too late, since everyone has seen what they had to beat.
        outcomes = Entry.objects.filter(call=call, kind=Kind.CONTEST, number__gt=answer.number)
        return "the contest is over" if call.closed or outcomes.exists() else ""

    @property
    def is_over(self) -> bool:
        return not (self.waiting or self.answers)

    def terms_for(self, visit: Visit, character: Character, subject: Subject) -> Terms:
        audience = Audience.GM if character.is_npc else self.call.audience
        terms = super().terms_for(visit, character, subject)
        return replace(terms, target=None, hidden_target=False, audience=audience)

    def results(self, *, observing: bool = False) -> list[tuple[Entry, Result]]:
        """List the actors' or the observers' results.

        Only the rolls are read, so retiring or deleting a character changes no outcome.
        """
        records = ((entry, self.records[entry.pk]) for entry in self.answers)
        return [(entry, record.result) for entry, record in records if record.observing == observing]

    def after_change(self, visit: Visit, roll: Entry) -> None:
        posted = self._posted()
        if posted and roll.voided:
            self._withdraw(visit, posted)
        elif posted:
            self.post_outcome(visit)

    def post_outcome(self, visit: Visit) -> None:
        """Put the outcome in the log, in place of an earlier one that no longer holds."""
        words, lines = self.outcome(visit)
        reason, by = published(self.call.reason), visit.member
        what = f"{self.title(visit)}: {words}"
        news = Entry(campaign_id=by.campaign_id, author=by, kind=Kind.CONTEST, what=what, call=self.call)
        set_items(news, [Item(reason), *lines] if reason else lines, "\n")
        earlier = self._posted()
        if earlier is None or (earlier.what, earlier.text) != (news.what, news.text):
            news.redraws = strike_out(earlier)
            append(news)

    def _posted(self) -> Entry | None:
        return standing_news(Kind.CONTEST, call=self.call)

    def _withdraw(self, visit: Visit, posted: Entry) -> None:
        """Strike the outcome out and open the call again, so that the GM reveals it anew."""
        what, text = f"{self.title(visit)}: the outcome is withdrawn", "One of its rolls was voided."
        post_news(visit.member, Kind.TABLE, what, text=text, redraws=strike_out(posted))
        self.call.closed = False
        self.call.save(update_fields=["closed"])
        redraw_call(self)


def reveal_outcome(*, visit: Visit, call_id: str) -> str:
    """Roll for the NPCs who have yet to roll, and post the outcome. The players must have rolled.

    If there are more NPCs than one tap rolls for, post nothing yet, and return a message that says so.
    """
    with writing(visit.campaign):
        state = call_state_as(Opposed, call_id)
        if not state.is_pending:
            return ""
        if players := [character for character in state.waiting if not character.is_npc]:
            if missed := [each for each in players if each.is_unavailable]:
                raise IllegalMove(f"This can’t go on without {listed(missed)}. Roll for them, or cancel it.")
            raise IllegalMove(f"Still waiting for {listed(players)}. You can roll for them.")
        _, left = roll_for_the_rest(Tap(visit, None), state)
        if left:
            return f"Not revealed yet: NPCs are still rolling. {still_to_go(left)}"
        state = call_state_as(Opposed, call_id)
        state.post_outcome(visit)
        close_call(state)
        settle_call(state)
        return ""
