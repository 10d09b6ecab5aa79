"""A setup is all that a GM decides about a call, a challenge or a fight before starting it.

Forms make setups, services take them, and cues store them. Their fields are a stored format: to rename one or
change its meaning, raise `version` and upgrade the stored cues and files.
"""

from collections.abc import Callable, Container, Iterable, Mapping
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

import msgspec
from msgspec import Meta
from msgspec.structs import replace

# Gives the id that takes the place of a skill's, attribute's or character's, or None to leave that one out.
NewId = Callable[[str], str | None]
# The ruleset's options that differ from its defaults, by the names of its `options_type`.
Options = Mapping[str, Any]
TargetNumber = Annotated[int, Meta(ge=-99, le=199)]
# What the players are told of a success or of a failure, once they have earned it.
OutcomeText = Annotated[str, Meta(max_length=500)]

# A prepared call counts toward this, because its challenge has no id yet.
NEWEST_CHALLENGE = "newest"
SECRET = "secret"


class Problem(NamedTuple):
    """A reason why a setup can't be started, and the setup's field that it concerns."""

    field: str
    message: str


class _Value(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Who(_Value, frozen=True, kw_only=True):
    """The characters who are picked for something."""

    # Every player character there is when it starts.
    party: bool = False
    characters: tuple[str, ...] = ()
    # It was made for characters of another group, so someone must be picked in their place.
    needs_new_pick: bool = False

    def with_ids(self, new_id: NewId) -> Self:
        return replace(self, characters=_new_ids(self.characters, new_id))

    def without_group(self, group: Container[str]) -> Self:
        others = tuple(pk for pk in self.characters if pk not in group)
        lost_someone = others != self.characters and not self.party
        return replace(self, characters=others, needs_new_pick=self.needs_new_pick or lost_someone)


WHOLE_PARTY = Who(party=True)


class Setup(_Value, frozen=True, kw_only=True):
    version: Literal[1] = 1

    # A stored setup must spell these out, because their defaults could show the players more than was meant.
    always_stored: ClassVar[frozenset[str]]

    @classmethod
    def load(cls, stored: object) -> Self:
        """Read a stored setup. Raises `ValueError` unless all of it is understood."""
        setup = msgspec.convert(stored, cls)
        if not (isinstance(stored, dict) and stored.keys() >= {"version", *cls.always_stored}):
            raise ValueError("The stored setup is incomplete.")
        return setup

    def dump(self) -> dict[str, Any]:
        return msgspec.json.decode(msgspec.json.encode(self))

    def with_ids(self, new_id: NewId) -> Self:
        """Replace the id of each skill, attribute and character that the setup names."""
        raise NotImplementedError

    def without_group(self, group: Container[str]) -> Self:
        """Take out a group's player characters, so that another group can use the setup."""
        raise NotImplementedError

    def all_options(self) -> list[Options]:
        return []

    def ids(self) -> set[str]:
        """Collect the ids of the skills, attributes and characters that the setup names."""
        found: set[str] = set()
        self.with_ids(found.add)
        return found


class OtherSkill(_Value, frozen=True, kw_only=True):
    """A skill that may be rolled in place of a call's first."""

    skill: str
    # None takes the call's target.
    target: TargetNumber | None = None


class CallSetup(Setup, frozen=True, kw_only=True):
    always_stored = frozenset({"audience", "hidden_target", "who"})

    # The kind of call: a value of `Call.Mode`.
    mode: str = "check"
    # The id of a skill or an attribute.
    subject: str | None = None
    with_attribute: str | None = None
    target: TargetNumber | None = None
    hidden_target: bool = False
    # A secret call is for the GM's eyes, and is rolled without telling the players.
    audience: Literal["everyone", "private", "gm", "secret"] = "everyone"
    who: Who = WHOLE_PARTY
    reason: Annotated[str, Meta(max_length=200)] = ""
    win_text: OutcomeText = ""
    lose_text: OutcomeText = ""
    # They include those that come with a named difficulty.
    options: Options = {}
    uses_action: bool = False
    helper_limit: Annotated[int, Meta(ge=0, le=99)] | None = None

    # Only some kinds of call have the rest. `CallKind.extras` says which.
    alternatives: Annotated[tuple[OtherSkill, ...], Meta(max_length=3)] = ()
    observers: Who = Who()
    observer_skill: str | None = None
    tries_allowed: bool = True
    try_length: Annotated[int, Meta(ge=1, le=999)] | None = None
    try_unit: Literal["round", "minute", "hour", "day"] = "minute"
    # How many calls are made.
    times: Annotated[int, Meta(ge=1, le=10)] = 1
    # The id of the challenge that the roll counts toward, or `NEWEST_CHALLENGE`.
    challenge: str | None = None

    def with_ids(self, new_id: NewId) -> Self:
        return replace(
            self,
            subject=self.subject and new_id(self.subject),
            with_attribute=self.with_attribute and new_id(self.with_attribute),
            observer_skill=self.observer_skill and new_id(self.observer_skill),
            alternatives=_with_new_ids(self.alternatives, "skill", new_id),
            who=self.who.with_ids(new_id),
            observers=self.observers.with_ids(new_id),
        )

    def without_group(self, group: Container[str]) -> Self:
        return replace(self, who=self.who.without_group(group), observers=self.observers.without_group(group))

    def all_options(self) -> list[Options]:
        return [self.options]


class Target(_Value, frozen=True, kw_only=True):
    number: TargetNumber
    # Those that come with a named difficulty.
    options: Options = {}


class AllowedSkill(_Value, frozen=True, kw_only=True):
    skill: str
    # None takes the challenge's target.
    target: Target | None = None


class ChallengeSetup(Setup, frozen=True, kw_only=True):
    always_stored = frozenset({"hidden_target", "who"})

    name: Annotated[str, Meta(min_length=1, max_length=60)]
    description: Annotated[str, Meta(max_length=500)] = ""
    stakes: Annotated[str, Meta(max_length=200)] = ""
    win_text: OutcomeText = ""
    lose_text: OutcomeText = ""
    notes: Annotated[str, Meta(max_length=2000)] = ""
    skills: tuple[AllowedSkill, ...] = ()
    target: Target | None = None
    hidden_target: bool = False
    who: Who = WHOLE_PARTY
    mode: Literal["successes", "levels"] = "successes"
    goal: Annotated[int, Meta(ge=1, le=100)] = 4
    max_failures: Annotated[int, Meta(ge=1, le=20)] | None = None
    turns: bool = False
    # A turn a day. The time zone is that of the GM who starts the challenge.
    daily: bool = False
    no_repeat: bool = False
    setbacks: bool = False
    # They hold for every attempt.
    options: Options = {}

    def with_ids(self, new_id: NewId) -> Self:
        return replace(
            self, skills=_with_new_ids(self.skills, "skill", new_id), who=self.who.with_ids(new_id)
        )

    def without_group(self, group: Container[str]) -> Self:
        return replace(self, who=self.who.without_group(group))

    def all_options(self) -> list[Options]:
        targets = (self.target, *(each.target for each in self.skills))
        return [self.options, *(each.options for each in targets if each)]


class Foe(_Value, frozen=True, kw_only=True):
    npc: str
    count: Annotated[int, Meta(ge=1, le=20)] = 1


class FightSetup(Setup, frozen=True, kw_only=True):
    """Starts a fight, or adds to the one that is on."""

    always_stored = frozenset({"unseen"})

    foes: tuple[Foe, ...] = ()
    unseen: bool = False
    # For each foe in each round.
    actions: Annotated[int, Meta(ge=1)] = 1
    foe_conditions: tuple[str, ...] = ()
    # The player characters who join. None takes the usual party, or nobody if a fight is on.
    party: tuple[str, ...] | None = None
    party_conditions: tuple[str, ...] = ()

    def with_ids(self, new_id: NewId) -> Self:
        party = self.party and _new_ids(self.party, new_id)
        return replace(self, foes=_with_new_ids(self.foes, "npc", new_id), party=party)

    def without_group(self, group: Container[str]) -> Self:
        return replace(self, party=None)


def _new_ids(ids: Iterable[str], new_id: NewId) -> tuple[str, ...]:
    return tuple(filter(None, map(new_id, ids)))


def _with_new_ids(values: Iterable[Any], field: str, new_id: NewId) -> tuple[Any, ...]:
    """Replace the id in one field of each value, and drop the values that get none."""
    return tuple(replace(each, **{field: pk}) for each in values if (pk := new_id(getattr(each, field))))
