"""Where a call stands, worked out from its rolls. Each kind of call subclasses this."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar

from campaigns.access import controls
from campaigns.models import Campaign, Character, Member
from rolls.log.record import Record
from rolls.log.visibility import Viewer, has_seen
from rolls.models import Alternative, Audience, Call, Entry, Part
from rolls.play.batches import MOST_AT_ONCE
from rolls.play.odds import foresee, unable
from rolls.play.terms import Choices, JudgedBy, Terms, can_help, helper_totals
from rolls.play.visit import Subject, Visit
from rolls.rules.checks import Check
from rolls.rules.ruleset import Difficulty, Ruleset, without_difficulty
from rolls.rules.values import IllegalMove

NO_HELP = "This can't be helped with."
MAX_HELPERS = 99

# The characters in each `Part.Role`. An NPC is repeated as many times as there are of them.
Cast = dict[str, list[Character]]


@dataclass(frozen=True)
class CallState:
    """The state of a call. In this base class, each actor makes one check and then the call is over."""

    call: Call
    # The parts of retired characters are included.
    parts: list[Part]
    # Every roll that was made for the call, voided or not, oldest first.
    rolls: list[Entry]
    alternatives: Sequence[Alternative] = ()

    roles: ClassVar[tuple[str, ...]] = (Part.Role.ACTOR,)
    judged_by: ClassVar[JudgedBy] = "target"
    # Whether the GM can roll for all who are waiting with one tap.
    rolls_in_bulk: ClassVar[bool] = True
    # Whether an answer leaves the other characters' prompts unchanged, provided that nobody is helping.
    answers_stand_alone: ClassVar[bool] = False

    @classmethod
    def cast(cls, picked: Cast) -> Cast:
        """Assign roles to the characters whom the GM picked and who can roll."""
        return picked

    @classmethod
    def asked_of(cls, call: Call, role: str) -> tuple[str | None, dict[str, Any]]:
        """Return the id of the skill or attribute that a role rolls, and the roll's options."""
        return call.skill_id or call.attribute_id, call.options

    @classmethod
    def difficulties(cls, ruleset: Ruleset) -> Sequence[Difficulty]:
        return ruleset.difficulties

    @classmethod
    def too_late(cls, call: Call, answer: Entry) -> str:
        """Say why it is too late for a hero point on the answer, or return an empty string."""
        return "the call was cancelled" if call.closed else ""

    @classmethod
    def is_overcome(cls, call: Call) -> bool:
        """Tell whether a better roll would now gain nothing."""
        return False

    @cached_property
    def answers(self) -> list[Entry]:
        """The rolls that count."""
        return [entry for entry in self.rolls if not entry.voided]

    @cached_property
    def records(self) -> dict[str, Record]:
        """The record of each roll, by the roll's id."""
        return {entry.pk: Record.load(entry.record) for entry in self.rolls}

    def characters(self, *roles: str) -> list[Character]:
        return [part.character for part in self.parts if part.role in roles and not part.character.retired]

    def with_counts(self, *roles: str) -> list[Character]:
        """List the characters in these roles, repeating each NPC as many times as there are of them."""
        parts = (part for part in self.parts if part.role in roles and not part.character.retired)
        return [part.character for part in parts for _ in range(part.count)]

    @property
    def picked(self) -> Cast:
        """The characters whom the GM would pick to make this call again."""
        return {Part.Role.ACTOR: self.with_counts(Part.Role.ACTOR, Part.Role.EXCUSED)}

    def count_of(self, character: Character) -> int:
        """Return how many of this NPC roll. It is 1 for any other character."""
        return self._counts.get(character.pk, 1)

    @cached_property
    def _counts(self) -> dict[str, int]:
        return {
            part.character_id: part.count
            for part in self.parts
            if part.role != Part.Role.SHARER and part.count > 1
        }

    def names_of(self, character: Character) -> list[str]:
        """List the names that a character rolls under. Several of one NPC are numbered."""
        count = self.count_of(character)
        return [f"{character.name} #{n}" for n in range(1, count + 1)] if count > 1 else [character.name]

    def yet_to_roll(self, character: Character) -> list[str]:
        """List the character's names that have not yet answered."""
        answers = self.answers_of(character)
        answered = {entry.who for entry in answers}
        # Counted from the end, since answers keep the old name of an NPC who has been renamed.
        unused = [name for name in self.names_of(character) if name not in answered]
        return unused[len(unused) - self.count_of(character) + len(answers) :]

    @cached_property
    def actors(self) -> list[Character]:
        return self.characters(Part.Role.ACTOR)

    @property
    def excused(self) -> list[Character]:
        return self.characters(Part.Role.EXCUSED)

    @cached_property
    def helpers(self) -> list[Character]:
        # A helper who is up again may find that another has taken their place.
        able = [each for each in self.characters(Part.Role.HELPER) if not each.has_fallen]
        return able[: self.call.helper_limit]

    @property
    def rollers(self) -> list[Character]:
        return self.actors

    def role_of(self, character: Character | None) -> str:
        return Part.Role.ACTOR

    def answers_of(self, character: Character) -> list[Entry]:
        return self._answers_by_character.get(character.pk, [])

    @cached_property
    def _answers_by_character(self) -> dict[str | None, list[Entry]]:
        answers: dict[str | None, list[Entry]] = {}
        for entry in self.answers:
            answers.setdefault(entry.character_id, []).append(entry)
        return answers

    @cached_property
    def may_roll(self) -> list[Character]:
        """The characters who may still roll."""
        return [each for each in self.rollers if len(self.answers_of(each)) < self.count_of(each)]

    @cached_property
    def absent(self) -> list[Character]:
        """Those who may still roll, and for whom the call does not wait because they are unavailable.

        A secret call needs no player, so nobody is absent from it.
        """
        unavailable = (each for each in self.may_roll if each.is_unavailable and not self.call.secret)
        return [each for each in unavailable if self.does_without(each)]

    def does_without(self, character: Character) -> bool:
        """Tell whether the call can end without an unavailable character.

        It needs somebody's roll, unless the character is dead.
        """
        return (
            character.is_dead or bool(self.answers) or not all(each.is_unavailable for each in self.rollers)
        )

    def needs_no_player(self, character: Character) -> bool:
        """Tell whether the character's roll is made along with the NPCs' rolls."""
        return character.is_npc

    @cached_property
    def waiting(self) -> list[Character]:
        """The characters for whom the call waits."""
        return [each for each in self.may_roll if each not in self.absent]

    def prompts(self, character: Character) -> bool:
        """Tell whether the character's player is asked to roll.

        One who is unavailable gets no prompt that the private roll of another could take away.
        """
        is_public = self.call.audience == Audience.EVERYONE
        is_safe = not character.is_unavailable or is_public or len(self.rollers) == 1
        return is_safe and not character.is_dead and character in self.may_roll

    def without_the_absent(self) -> "CallState":
        """Take the absent out of a call that is ending, so that their return does not open it again.

        Actors are excused where the kind of call allows it, so that the GM can still ask them.
        """
        parts = self.call.parts.filter(character__in=self.absent)
        if Part.Role.EXCUSED in self.roles:
            parts.filter(role=Part.Role.ACTOR).update(role=Part.Role.EXCUSED)
        parts.exclude(role=Part.Role.EXCUSED).delete()
        return replace(self, parts=list(self.call.parts.select_related("character")))

    @property
    def crowd_to_go(self) -> int:
        """How many rolls are still awaited, if that is more than one tap makes. Otherwise it is 0."""
        rolls = sum(self.count_of(each) - len(self.answers_of(each)) for each in self.waiting)
        return rolls if self.rolls_in_bulk and rolls > MOST_AT_ONCE else 0

    @property
    def is_over(self) -> bool:
        """Whether the call's rolls have ended it, or nobody is left to roll."""
        return not self.waiting

    @property
    def is_pending(self) -> bool:
        # An upgrade can put a character in reserve without settling the calls that wait for it.
        return not self.call.closed and (not self.is_over or (self.call.pending and bool(self.absent)))

    @property
    def remembered(self) -> tuple[int, ...]:
        """The faces that the next roll takes instead of new ones."""
        return ()

    def subjects(self, visit: Visit, role: str = Part.Role.ACTOR) -> list[Subject]:
        """List the skills or attributes that a role may roll.

        Only actors get a choice, or a swapped attribute.
        """
        first = visit.subject(self.asked_of(self.call, role)[0])
        if first is None or role != Part.Role.ACTOR:
            return [first] if first else []
        others = filter(None, (visit.subject(each.skill_id) for each in self.alternatives))
        return [visit.with_attribute(each, self.call.with_attribute_id) for each in (first, *others)]

    def subject(self, visit: Visit) -> Subject | None:
        return next(iter(self.subjects(visit)), None)

    def target_of(self, visit: Visit, subject: Subject) -> tuple[int | None, dict[str, Any]]:
        """Give the target and the options for one of the subjects."""
        call = self.call
        for each in self.alternatives:
            if each.skill_id == subject.pk and each.target is not None:
                return each.target, without_difficulty(visit.ruleset, call.target, call.options)
        return call.target, call.options

    def total(self, visit: Visit, character: Character) -> int:
        """Return the most that the character's sheet adds to any skill that the actors may roll."""
        return max((visit.total(character, each) for each in self.subjects(visit)), default=0)

    def title(self, visit: Visit, character: Character | None = None) -> str:
        """Name what is rolled, such as "Climb or Jump with Strength"."""
        subjects = self.subjects(visit, self.role_of(character))
        names = " or ".join(map(str, subjects)) or self.call.get_mode_display()
        swapped = next(filter(None, map(visit.swapped_in, subjects)), None)
        return f"{names} with {visit.catalog.attributes[swapped]}" if swapped else names

    def unable(self, visit: Visit, characters: list[Character], role: str) -> dict[Character, str]:
        """Map each character who can roll none of the role's skills to the reason."""
        refusals = unable(visit, characters, *self.asked_of(self.call, role))
        for each in self.alternatives:
            still = unable(visit, refusals, each.skill_id, self.call.options)
            refusals = {character: refusals[character] for character in still}
        return refusals

    def require_waiting(self, character: Character) -> None:
        # This is checked first, because "the call is over" would reveal that others have answered in private.
        if character not in self.may_roll:
            reason = "has already rolled" if character in self.rollers else "was not asked for"
            raise IllegalMove(f"{character.name} {reason} this.")
        if not self.is_pending:
            raise IllegalMove("This call is over.")

    def require_room(self, viewer: Viewer, character: Character) -> None:
        """Raise `IllegalMove` if the call can take no more rolls.

        Only kinds that allow retries need a limit.
        """

    def terms(self, visit: Visit, character: Character, subject_id: str | None = None) -> Terms:
        """Return the terms of a character's roll, on the skill that they picked or else their best.

        Raises `IllegalMove` unless the character may roll now.
        """
        subjects = self.subjects(visit, self.role_of(character))
        self.require_waiting(character)
        if not subjects:
            raise IllegalMove("This call is not for a check.")
        offered = [
            self.terms_for(visit, character, each) for each in subjects if subject_id in (None, each.pk)
        ]
        if not offered:
            raise IllegalMove("This call does not offer that skill.")
        if len(offered) == 1:
            return offered[0]
        return max(offered, key=lambda terms: _choice_rank(visit, character, terms))

    def terms_for(self, visit: Visit, character: Character, subject: Subject) -> Terms:
        call = self.call
        return Terms(
            subject,
            *self.target_of(visit, subject),
            call.audience,
            call.hidden_target,
            call.reason,
            call=call,
            action="yes" if call.uses_action else "if_attack",
            helpers=helper_totals(visit, subject, self.helpers, character),
            threshold=call.threshold,
            who=next(iter(self.yet_to_roll(character)), ""),
            checks_seen=self.checks_seen(visit.viewer) if self.helpers else (),
        )

    def checks_seen(self, viewer: Viewer) -> tuple[Check, ...]:
        """List the checks whose bonuses tell the viewer about the secret threshold, including voided ones."""
        checks = (self.records[entry.pk].check for entry in self.rolls if has_seen(viewer, entry))
        return tuple(filter(None, checks))

    def after_change(self, visit: Visit, roll: Entry) -> None:
        """Work out again what the call has decided, now that this roll is made, corrected or voided."""

    def after_attendance(self) -> None:
        """Follow a change in who is available, before the call is settled."""

    def after_settling(self) -> None:
        """Bring the log up to date with where the call now stands."""

    def after_cancelling(self) -> None:
        """Bring the log up to date, now that nobody else will roll."""

    def after_revealing(self) -> None:
        """Publish whatever the call withheld while its rolls were hidden."""

    def after_hiding(self, roll: Entry) -> None:
        """Take the roll's result out of anything else that the call has put in the log."""

    def may_also_help(self, actor: Character) -> bool:
        return False

    def help_refusal(self, visit: Visit, character: Character) -> str:
        """Say why the character can't start helping, or return an empty string."""
        call, subjects = self.call, self.subjects(visit)
        if not self.is_pending or Part.Role.HELPER not in self.roles or call.helper_limit == 0 or call.secret:
            return NO_HELP
        if character.retired or character.has_fallen or character in (*self.helpers, *self.excused):
            return f"{character.name} can't start helping."
        if character in self.actors and not self.may_also_help(character):
            return f"{character.name} is one of those rolling."
        if len(self.helpers) >= (limit := call.helper_limit or MAX_HELPERS):
            return f"There is no room for more helpers: the limit is {limit}."
        if subjects and not any(can_help(visit, character, each) for each in subjects):
            return f"{character.name} needs the skill {' or '.join(map(str, subjects))} to help."
        return ""

    def is_known_to(self, viewer: Viewer) -> bool:
        """Tell whether the viewer may know that the call was made."""
        if viewer.campaign_id != self.call.campaign_id:
            return False
        if viewer.is_gm or self.call.secret:
            return viewer.is_gm
        cast = (part.character for part in self.parts if part.role != Part.Role.SHARER)
        players = [each.player_id for each in cast if not each.is_npc]
        is_theirs = viewer.member_id is not None and viewer.member_id in players
        return is_theirs or (self.call.audience == Audience.EVERYONE and bool(players))

    def is_open_to(self, member: Member) -> bool:
        """Tell whether the member may know that the call is pending.

        A private call shows only to the GM and those involved.
        """
        involved = any(
            controls(member, each) for each in (*filter(self.prompts, self.may_roll), *self.helpers)
        )
        return self.is_pending and (member.is_gm or involved or self.call.audience == Audience.EVERYONE)

    def better_leader(self, visit: Visit) -> Character | None:
        """Find a helper who should be offered the lead, where the ruleset has the best one lead."""
        subject = self.subject(visit)
        if not (
            visit.ruleset.best_leads
            and subject
            and self.helpers
            and len(self.with_counts(Part.Role.ACTOR)) == 1
        ):
            return None
        # A player must not learn which NPC is best at the skill.
        helpers = [each for each in self.helpers if visit.member.is_gm or not each.is_npc]
        best = max([*self.actors, *helpers], key=lambda character: self.total(visit, character))
        return best if best in self.helpers and self.is_pending else None


def unattended(campaign: Campaign) -> Visit:
    """Make a visit for what happens by itself. It knows what the GM knows, and its entries have no author."""
    return Visit(Member(id=None, campaign=campaign, is_gm=True))


def parts_for(call: Call, cast: Cast) -> list[Part]:
    """Make the unsaved parts of a call."""
    return [
        Part(call=call, character=character, role=role, count=count)
        for role, group in cast.items()
        for character, count in Counter(group).items()
    ]


def _choice_rank(visit: Visit, character: Character, terms: Terms) -> tuple[object, ...]:
    """Return the sort key of one skill in a choice.

    The card will name the best skill, so the key uses nothing secret.
    """
    try:
        ahead = foresee(visit, character, replace(terms, helpers=()), Choices())
    except IllegalMove:
        return ()
    chance = None if terms.hidden_target else ahead.chance()
    return chance or 0, ahead.worst.throw.kept, ahead.worst.bonus


def require_two(actors: Sequence[Character]) -> None:
    if len(actors) < 2:
        raise IllegalMove("This takes at least two characters who can roll it.")
