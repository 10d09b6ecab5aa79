"""The saves against a spell. The spell's own roll, the cast, belongs to the call but is no answer."""

from dataclasses import replace
from functools import cached_property
from typing import cast as typed

from msgspec import structs

from campaigns.models import Character
from rolls.applying.relisting import relisting
from rolls.applying.services import follow
from rolls.log.listing import put_recipient, recipients_of
from rolls.log.recipients import Recipient
from rolls.log.visibility import reaches_further
from rolls.models import Audience, Call, Entry, Kind
from rolls.order.state import audience_about
from rolls.play.taps import Tap
from rolls.play.terms import Terms
from rolls.play.visit import Subject, Visit
from rolls.rules.health import Share
from rolls.rules.saves import share_after_save
from rolls.rules.values import SUCCESSES, Outcome

from ..answers import roll_for_the_rest
from ..panel import CallPanel
from ..state import CallState, unattended
from . import CallKind

WAITING = "Yet to save"
_ON_SUCCESS = {"half": "A success takes half", "none": "A success takes none"}


class Saves(CallState):
    @classmethod
    def too_late(cls, call: Call, answer: Entry) -> str:
        # Cancelling the saves that are still awaited takes nothing from those who have rolled.
        return "the spell was voided" if answer.hit and answer.hit.voided else ""

    @cached_property
    def spell(self) -> Entry | None:
        """The spell's roll, unless it has been voided."""
        return next((each for each in self.rolls if each.kind == Kind.DAMAGE and not each.voided), None)

    @cached_property
    def answers(self) -> list[Entry]:
        return [each for each in self.rolls if each.kind == Kind.CHECK and not each.voided]

    @property
    def is_over(self) -> bool:
        return self.spell is None or super().is_over

    def terms_for(self, visit: Visit, character: Character, subject: Subject) -> Terms:
        terms = super().terms_for(visit, character, subject)
        is_open = self.spell is not None and self.spell.audience == Audience.EVERYONE
        # A player who was asked before the spell was hidden still sees their own save.
        audience = audience_about(visit, character) if is_open or not character.is_npc else Audience.GM
        if self.call.secret:
            audience = Audience.GM
        # The reason is left out, since a save is drawn on its spell's card.
        return replace(terms, audience=audience, reason="", action="no", forced_by=self.spell)

    def after_change(self, visit: Visit, roll: Entry) -> None:
        self._follow_saves(visit)

    def after_revealing(self) -> None:
        self._follow_saves(unattended(self.call.campaign))

    def after_hiding(self, roll: Entry) -> None:
        if roll.kind == Kind.DAMAGE:
            self.call.reason = ""
            self.call.save(update_fields=["reason"])
        else:
            self._follow_saves(unattended(self.call.campaign))

    def does_without(self, character: Character) -> bool:
        return character.is_dead

    def needs_no_player(self, character: Character) -> bool:
        # Going away is no escape from a spell.
        return character.is_npc or character.is_away

    def after_attendance(self) -> None:
        if self.spell and any(each.is_away for each in self.waiting):
            roll_for_the_rest(Tap(unattended(self.call.campaign), None), self, npcs_only=True)

    def after_cancelling(self) -> None:
        self._follow_saves(unattended(self.call.campaign))

    def _follow_saves(self, visit: Visit) -> None:
        """Bring each victim's line on the spell's card, and their damage, up to date with their save."""
        if (spell := self.spell) is None:
            return
        # The retired are included, as the copies of an ended fight are.
        victims = {part.character_id: part.character for part in self.parts}
        with relisting(spell):
            for line in recipients_of(spell):
                if victim := victims.get(line.character_id):
                    self._follow_save(visit, spell, victim, line)
                elif not line.tone:
                    # The victim was deleted before saving.
                    put_recipient(spell, structs.replace(line, note=""))

    def _follow_save(self, visit: Visit, spell: Entry, victim: Character, line: Recipient) -> None:
        save = next(iter(self.answers_of(victim)), None)
        # A correction can leave a save with no target, and so with no outcome.
        if save is None or not save.outcome:
            note = "" if save or self.call.closed or victim.retired or victim.is_dead else WAITING
            # A share that the GM chose stands, and may be the one that the hidden margin gave.
            follow(visit, spell, victim, note=note, share_hidden=line.by_hand and line.share_hidden)
            return
        check = self.records[save.pk].check
        by_degrees = bool(check and visit.ruleset.margin_rule(check.house))
        # Whether some who can read the victim's line can't read the save.
        is_secret = reaches_further(spell, save) and not line.unseen
        # Damage that has landed stays. Otherwise it waits for the GM if the save is secret.
        lands = self.call.save_share and (line.sort or not is_secret)
        on_success, has_saved = typed(Share, self.call.save_share or "none"), save.outcome in SUCCESSES
        follow(
            visit,
            spell,
            victim,
            sort="damage" if lands else "",
            share=share_after_save(Outcome(save.outcome), on_success, by_degrees=by_degrees),
            note="" if is_secret else "Saved" if has_saved else "Failed",
            tone="" if is_secret else "success" if has_saved else "failure",
            share_hidden=is_secret or (by_degrees and save.hidden_target),
        )


class SavesPanel(CallPanel):
    @property
    def uses_action(self) -> bool:
        return False

    @property
    def modifiers(self) -> list[str]:
        # The call's only option says that the roll is a save, as its label does.
        return []

    @property
    def own_tags(self) -> list[str]:
        return [_ON_SUCCESS[self.call.save_share]] if self.call.save_share else []


KIND = CallKind("Save", state=Saves, panel=SavesPanel, needs=lambda ruleset: ruleset.damage, is_the_gms=False)
