"""A cue as it stands today: what its row says, whether it can be launched, and its launch.

All of this follows from the cue's setup, less the skills, characters and house rules that have gone since.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from campaigns.models import Character, new_id
from rolls.calls.kinds import draft_of, kind_of
from rolls.calls.panel import CallPanel
from rolls.calls.services import make_call
from rolls.challenges.draft import ChallengeDraft
from rolls.challenges.services import aim, save_challenge
from rolls.fights.draft import NOBODY_TO_FIGHT, FightDraft
from rolls.fights.services import bring_in
from rolls.models import Cue, Part
from rolls.play.roster import Roster
from rolls.play.scene import Preparing
from rolls.play.setups import CallSetup, ChallengeSetup, FightSetup, Problem, Setup, Who
from rolls.play.taps import Tap
from rolls.play.visit import Visit
from rolls.rules.ruleset import in_force
from rolls.rules.values import IllegalMove
from rolls.wording import listed, whole_percent

from .stored import misspellings, read_setup

UNREADABLE = "What was saved here can’t be read, so it won’t be launched. Fill it in again."
_MOST_NAMED = 4
_LABELS = {Cue.CHALLENGE: "Challenge", Cue.FIGHT: "Fight"}


class PreparedCue:
    """This base class is a cue that can't be read. Its subclasses are the cues that can."""

    verb = "Start"
    # The setup as it is stored, and what is left of it today.
    stored: Setup | None = None
    setup: Setup | None = None

    def __init__(self, visit: Preparing, cue: Cue) -> None:
        self.visit, self.cue, self.roster = visit, cue, Roster(visit, cue.scene)

    @property
    def label(self) -> str:
        if self.cue.what in _LABELS:
            return _LABELS[self.cue.what]
        return kind_of(self.cue.what).title

    @property
    def title(self) -> str:
        return self.label

    @cached_property
    def problems(self) -> list[Problem]:
        unknown = [
            Problem("", f"Its file says “{word}”, which is no character or skill.") for word in self._misspelt
        ]
        return unknown + self._find_problems()

    @cached_property
    def _misspelt(self) -> list[str]:
        return misspellings(self.stored) if self.stored else []

    @property
    def problem(self) -> str:
        """Say why the cue can't be launched, or return an empty string."""
        return self.problems[0].message if self.problems else ""

    @cached_property
    def details(self) -> list[str]:
        return [] if self.problem else [each for each in self._details() if each]

    @property
    def chances(self) -> list[tuple[str, str]]:
        """List whose chance each is, and the chance in words. A fight's come from `fight_chances`."""
        return [] if self.problem else self._chances()

    @cached_property
    def left_out(self) -> str:
        """Name what the cue goes without, because it is retired, deleted or off in the house rules."""
        names = list(self._left_out())
        return f"Without {listed(names, _MOST_NAMED)}." if names else ""

    @property
    def is_to_check(self) -> bool:
        """Whether the cue's row shows a warning, with or without Fix."""
        return bool(self.problem or self.left_out)

    @property
    def npcs(self) -> dict[str, int]:
        """Count, by id, the NPCs that the cue names. They belong in its scene's cast."""
        named = self.setup.ids() if self.setup else ()
        return {each.pk: 1 for each in self.visit.cast if each.is_npc and each.pk in named}

    def launch(self, visit: Visit) -> str | None:
        """Start the cue at the table. Return any notice for the GM."""
        if self.problem:
            raise IllegalMove(self.problem)
        return self._start(Tap(visit, None))

    def _find_problems(self) -> list[Problem]:
        return [Problem("", UNREADABLE)]

    def _details(self) -> Sequence[str]:
        raise NotImplementedError

    def _chances(self) -> list[tuple[str, str]]:
        return []

    def _start(self, tap: Tap) -> str | None:
        raise NotImplementedError

    def _left_out(self) -> Iterator[str]:
        gone = self.stored.ids().difference(self.visit.ids_in_play, self._misspelt) if self.stored else set()
        if not gone:
            return
        skills = (skill.name for pk, skill in self.visit.catalog.skills.items() if pk in gone)
        characters = Character.objects.filter(campaign=self.visit.campaign, pk__in=gone)
        retired = [*skills, *characters.values_list("name", flat=True)]
        yield from (f"{name} (retired)" for name in retired)
        if len(retired) < len(gone):
            yield "something that was deleted"

    def _if_in_play(self, pk: str) -> str | None:
        return pk if pk in self.visit.ids_in_play else None

    def _names(self, who: Who, *, all_take_part: bool) -> str:
        names = (self.roster.name_of(each, all_take_part=all_take_part) for each in self.roster.named(who))
        return listed([*["Whole party"] * who.party, *names], _MOST_NAMED)


class PreparedCall(PreparedCue):
    verb = "Send"
    stored: CallSetup
    setup: CallSetup

    def __init__(self, visit: Preparing, cue: Cue, stored: CallSetup) -> None:
        super().__init__(visit, cue)
        options = in_force(visit.ruleset, visit.campaign.house_rules, stored.options)
        self.stored, self.setup = stored, replace(stored.with_ids(self._if_in_play), options=options)
        self.draft = draft_of(self.setup, self.roster)

    @property
    def title(self) -> str:
        if self.problem:
            return self.setup.reason or str(self.visit.subject(self.setup.subject) or self.label)
        return self.setup.reason or self._terms

    @cached_property
    def _panel(self) -> CallPanel:
        # A panel names the modifiers only once someone is asked, and there may be no party yet.
        return self.draft.kind.panel(self.visit, self.draft.state({Part.Role.ACTOR: [Character()]}), [])

    @cached_property
    def _terms(self) -> str:
        return " vs ".join(filter(None, [self._panel.title, self._panel.versus]))

    def _find_problems(self) -> list[Problem]:
        problems = list(self.draft.problems())
        awaits_a_party = self.draft.is_for_the_party and not self.visit.has_party
        refusal = "" if problems or awaits_a_party else self.draft.refusal()
        return [Problem("who", refusal)] if refusal else problems

    def _details(self) -> Sequence[str]:
        setup, sides = self.setup, []
        for role, (_, who) in self.draft.picks.items():
            names = self._names(who, all_take_part=self.draft.kind.takes_counts)
            subjects = listed(self._panel.state.subjects(self.visit, role))
            sides.append(names if role == Part.Role.ACTOR else f"{names} with {subjects}")
        return [
            self._terms if setup.reason else "",
            " against ".join(sides),
            f"{setup.times} times" * (setup.times > 1),
            *self._panel.tags,
            "Uses an action" * setup.uses_action,
        ]

    def _chances(self) -> list[tuple[str, str]]:
        return self.draft.chances()

    def _start(self, tap: Tap) -> str | None:
        # The cue's own scene says how many there are of each NPC, even if another scene is on by now.
        return make_call(tap, setup=self.setup, scene=self.cue.scene)

    def _left_out(self) -> Iterator[str]:
        visit, picked = self.visit, self.stored.options
        switched_off = visit.ruleset.switched_off(visit.campaign.house_rules)
        for label in dict.fromkeys(label for name, label in switched_off.items() if name in picked):
            yield f"{label} (off in the house rules)"
        yield from super()._left_out()


class PreparedChallenge(PreparedCue):
    setup: ChallengeSetup

    def __init__(self, visit: Preparing, cue: Cue, stored: ChallengeSetup) -> None:
        super().__init__(visit, cue)
        self.stored, self.setup = stored, stored.with_ids(self._if_in_play)
        self.draft = ChallengeDraft(self.setup, self.roster)

    @property
    def title(self) -> str:
        return self.setup.name

    def _find_problems(self) -> list[Problem]:
        return list(self.draft.problems())

    def _details(self) -> Sequence[str]:
        return [
            aim(self.draft.challenge()).rstrip("."),
            listed(self.draft.skills, _MOST_NAMED),
            self._names(self.setup.who, all_take_part=False),
        ]

    def _chances(self) -> list[tuple[str, str]]:
        prospects = self.draft.prospects()
        if prospects is None or prospects.chance is None:
            return []
        return [("They win", whole_percent(prospects.chance))]

    def _start(self, tap: Tap) -> None:
        save_challenge(visit=tap.visit, setup=self.setup, challenge_id=new_id())


class PreparedFight(PreparedCue):
    setup: FightSetup

    def __init__(self, visit: Preparing, cue: Cue, stored: FightSetup) -> None:
        super().__init__(visit, cue)
        self.stored, self.setup = stored, stored.with_ids(self._if_in_play)
        self.draft = FightDraft(self.setup, self.roster)
        self.counts = self.draft.foes().counts

    @property
    def title(self) -> str:
        names = (f"{npc} ×{count}" if count > 1 else npc.name for npc, count in self.counts.items())
        return listed(names, _MOST_NAMED) or self.label

    @property
    def npcs(self) -> dict[str, int]:
        return {npc.pk: count for npc, count in self.counts.items()}

    def _find_problems(self) -> list[Problem]:
        return list(self.draft.problems()) if self.counts else [Problem("foes", NOBODY_TO_FIGHT)]

    def _details(self) -> Sequence[str]:
        setup, known = self.setup, self.visit.ruleset.conditions
        return [
            "Unseen" * setup.unseen,
            f"{setup.actions} actions each" * (setup.actions > 1),
            *(f"Foes: {known[each].label}" for each in setup.foe_conditions),
            *(f"Party: {known[each].label}" for each in setup.party_conditions),
        ]

    def _start(self, tap: Tap) -> str | None:
        return bring_in(tap, setup=self.setup)

    def _left_out(self) -> Iterator[str]:
        yield from super()._left_out()
        yield from (f"{foe}’s {attack}" for foe in self.counts for attack in _lost_attacks(self.visit, foe))


def prepared(visit: Preparing, cue: Cue) -> PreparedCue:
    match read_setup(visit.ruleset, cue.what, cue.setup):
        case CallSetup() as call:
            return PreparedCall(visit, cue, call)
        case ChallengeSetup() as challenge:
            return PreparedChallenge(visit, cue, challenge)
        case FightSetup() as fight:
            return PreparedFight(visit, cue, fight)
    return PreparedCue(visit, cue)


def _lost_attacks(visit: Visit, foe: Character) -> Iterator[str]:
    """Name the weapons and attack skills on a sheet that a fight would not offer, each with the reason."""
    skills, weapons = visit.catalog.skills, visit.weapons_of(foe.pk)
    for weapon in weapons:
        if weapon.lost_skill:
            yield f"{weapon} (not linked to {weapon.lost_skill})"
        elif (skill := skills.get(weapon.skill_id or "")) and skill.retired:
            yield f"{weapon} ({skill} is retired)"
    for pk in sorted(foe.levels.keys() - {weapon.skill_id for weapon in weapons}):
        if (skill := skills.get(pk)) and skill.retired and skill.is_attack and foe.levels[pk]:
            yield f"{skill} (retired)"
