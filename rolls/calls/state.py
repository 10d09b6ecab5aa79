from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from campaigns.access import controls
from campaigns.compiled import compiled
from campaigns.models import Character, Member
from rolls.log.record import Record
from rolls.log.visibility import Viewer, can_read
from rolls.models import ROLL_KINDS, Audience, Call, Challenge, Entry, Part
from rolls.play.terms import Terms
from rolls.play.visit import Subject, Visit
from rolls.rules.checks import Check
from rolls.rules.ruleset import provided
from rolls.rules.values import SUCCESSES, IllegalMove, Modifier

OPPOSED = (Call.Mode.CONTEST, Call.Mode.SNEAK)
NO_HELP = "This can't be helped with."
MAX_HELPERS = 99
HELPED = (Call.Mode.CHECK, Call.Mode.OBSTACLE, Call.Mode.STRENGTH)


@dataclass(frozen=True)
class CallState:
    call: Call
    parts: list[Part]
    # Every roll ever made for it, oldest first.
    rolls: list[Entry]

    @cached_property
    def answers(self) -> list[Entry]:
        """The rolls that count: not voided, and made since an obstacle was last reset."""
        return [entry for entry in self.rolls if not (entry.voided or self.call.has_forgotten(entry))]

    def characters(self, *roles: str) -> list[Character]:
        return [part.character for part in self.parts if part.role in roles]

    @property
    def actors(self) -> list[Character]:
        return self.characters(Part.Role.ACTOR)

    @property
    def observers(self) -> list[Character]:
        return self.characters(Part.Role.OBSERVER)

    @property
    def helpers(self) -> list[Character]:
        return self.characters(Part.Role.HELPER)

    @property
    def rollers(self) -> list[Character]:
        return [*self.actors, *self.observers]

    @property
    def is_opposed(self) -> bool:
        return self.call.mode in OPPOSED

    def answers_of(self, character: Character) -> list[Entry]:
        return [entry for entry in self.answers if entry.character_id == character.pk]

    @property
    def waiting(self) -> list[Character]:
        """Who may still roll."""
        if self.call.mode == Call.Mode.STRENGTH:
            return [] if self.answers else [*self.actors, *self.helpers]
        if self.call.mode == Call.Mode.OBSTACLE and self.call.tries_allowed:
            return self.rollers
        return [character for character in self.rollers if not self.answers_of(character)]

    @property
    def is_pending(self) -> bool:
        fed = self.call.challenge
        if self.call.closed or (fed and fed.state != Challenge.State.PENDING):
            return False
        if self.call.mode == Call.Mode.OBSTACLE:
            return not any(entry.outcome in SUCCESSES for entry in self.answers)
        return bool(self.waiting or (self.is_opposed and self.answers))

    @property
    def remembered(self) -> tuple[int, ...]:
        return self._dice_of(self.answers)

    def _dice_of(self, attempts: list[Entry]) -> tuple[int, ...]:
        """An obstacle's d8s. Every attempt took them from the front, so the longest holds them all."""
        if self.call.mode != Call.Mode.OBSTACLE:
            return ()
        return max((self._records[entry.pk].pool for entry in attempts), key=len, default=())

    @cached_property
    def _records(self) -> dict[str, Record]:
        return {entry.pk: Record.load(entry.record) for entry in self.rolls}

    def _checks_seen(self, viewer: Viewer) -> tuple[Check, ...]:
        """A void or a reset leaves the threshold as it was, so the bonuses of those rolls still tell."""
        if not (self.helpers or self.call.mode == Call.Mode.OBSTACLE):
            return ()
        checks = (self._records[entry.pk].check for entry in self.rolls if can_read(viewer, entry))
        return tuple(filter(None, checks))

    def tries_of(self, character: Character) -> int:
        records = (self._records[entry.pk] for entry in self.answers_of(character))
        return sum(record.check.tries - record.earlier_tries for record in records if record.check)

    def subject(self, visit: Visit, character: Character | None = None) -> Subject | None:
        call = self.call
        observing = character is not None and character in self.observers
        return visit.subject(call.observer_skill_id if observing else call.skill_id or call.attribute_id)

    def title(self, visit: Visit) -> str:
        return str(self.subject(visit) or self.call.get_mode_display())

    def check_waiting(self, character: Character) -> None:
        # This comes first: whether the call is over can tell whether others have answered in private.
        if character not in self.waiting:
            asked = character in self.rollers
            raise IllegalMove(
                f"{character.name} {'has already rolled' if asked else 'was not asked for'} this."
            )
        if not self.is_pending:
            raise IllegalMove("This call is over.")

    def terms(self, visit: Visit, character: Character) -> Terms:
        """Raises `IllegalMove` unless the character may roll now."""
        subject = self.subject(visit, character)
        self.check_waiting(character)
        if subject is None:
            raise IllegalMove("This call is not for a check.")
        return self.terms_for(visit, character, subject)

    def terms_for(self, visit: Visit, character: Character, subject: Subject) -> Terms:
        call = self.call
        observing, obstacle = character in self.observers, call.mode == Call.Mode.OBSTACLE
        unseen = self.is_opposed and character.is_npc
        is_action = call.skill_id and not (call.not_an_action or observing or call.audience == Audience.GM)
        return Terms(
            subject,
            None if self.is_opposed else call.target,
            {} if observing else call.options,
            Audience.GM if unseen else call.audience,
            call.hidden_target and not self.is_opposed,
            call.reason,
            call=call,
            action="may" if is_action else "no",
            helpers=helper_totals(visit, subject, self.helpers, character),
            extras=(provided(visit.ruleset.split_bonus),) if call.mode == Call.Mode.SPLIT else (),
            threshold=call.threshold,
            observing=observing,
            may_try_more=obstacle and call.tries_allowed,
            tries_so_far=self.tries_of(character) if obstacle else 0,
            remembered=self.remembered,
            dice_seen=self._dice_of([each for each in self.answers if can_read(visit.viewer, each)]),
            checks_seen=self._checks_seen(visit.viewer),
        )

    def help_refusal(self, visit: Visit, character: Character) -> str:
        """Why the character can't start helping, or nothing if they can."""
        call, subject = self.call, self.subject(visit)
        if not self.is_pending or call.mode not in HELPED or call.helper_limit == 0 or call.secret:
            return NO_HELP
        if character.retired or character in self.helpers:
            return f"{character.name} can't start helping."
        if character in self.actors and (call.mode != Call.Mode.OBSTACLE or len(self.actors) == 1):
            return f"{character.name} is one of those rolling."
        if len(self.helpers) >= (limit := call.helper_limit or MAX_HELPERS):
            return f"There is no room for more helpers: the limit is {limit}."
        if subject and not visit.ruleset.can_help(visit.aptitude(character, subject)):
            return f"{character.name} needs the skill {subject.name} to help."
        return ""

    def is_open_to(self, member: Member) -> bool:
        """Whether the member may know that it is pending: a call that is not for everyone waits unseen."""
        involved = any(controls(member, each) for each in (*self.waiting, *self.helpers))
        return self.is_pending and (member.is_gm or involved or self.call.audience == Audience.EVERYONE)

    def better_leader(self, visit: Visit) -> Character | None:
        """A helper who should be offered the lead, where the ruleset has the best one lead."""
        subject = self.subject(visit)
        if not (visit.ruleset.best_leads and subject and self.helpers and len(self.actors) == 1):
            return None
        # Which NPC is best at it is no player's to know.
        helpers = [each for each in self.helpers if visit.member.is_gm or not each.is_npc]
        best = max([*self.actors, *helpers], key=lambda character: visit.total(character, subject))
        return best if best in self.helpers and self.is_pending else None


def helper_totals(
    visit: Visit, subject: Subject, helpers: Sequence[Character], leader: Character
) -> tuple[Modifier, ...]:
    return tuple(Modifier(each.name, visit.total(each, subject)) for each in helpers if each != leader)


def call_states(found: Iterable[Call]) -> list[CallState]:
    calls = list(found)
    ids = [call.pk for call in calls]
    parts, rolls = defaultdict(list), defaultdict(list)
    for part in _parts(ids):
        parts[part.call_id].append(part)
    for entry in _rolls(ids):
        rolls[entry.call_id].append(entry)
    return [CallState(call, parts[call.pk], rolls[call.pk]) for call in calls]


def call_state(call_id: str) -> CallState:
    for state in call_states(_call(call_id)):
        return state
    raise IllegalMove("This call is no longer there.")


@compiled
def _call(call_id: str) -> QuerySet[Call]:
    return Call.objects.filter(pk=call_id)


@compiled
def _parts(call_ids: list[str]) -> QuerySet[Part]:
    return Part.objects.filter(call__in=call_ids, character__retired=False).select_related("character")


@compiled
def _rolls(call_ids: list[str]) -> QuerySet[Entry]:
    return Entry.objects.filter(call__in=call_ids, kind__in=ROLL_KINDS).order_by("number")
