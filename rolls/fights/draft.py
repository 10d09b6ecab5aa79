"""Works out who a fight's setup would bring in today, and its problems, without saving."""

from collections.abc import Iterator

from campaigns.models import Character
from rolls.play.batches import MOST_AT_ONCE
from rolls.play.roster import Roster
from rolls.play.setups import FightSetup, Problem
from rolls.rules import Ruleset
from rolls.rules.ruleset import provided

from .places import Foes

NOBODY_TO_FIGHT = "Pick someone to fight."


class FightDraft:
    """A fight's setup, applied to the campaign's current characters."""

    def __init__(self, setup: FightSetup, roster: Roster) -> None:
        self.setup, self.roster, self.visit = setup, roster, roster.visit

    def foes(self) -> Foes:
        setup = self.setup
        wanted = {each.npc: each.count for each in setup.foes}
        npcs = (each for each in self.roster.everyone if each.is_npc and not each.is_copy)
        counts = {each: wanted[each.pk] for each in npcs if each.pk in wanted}
        return Foes(counts, setup.unseen, setup.actions, setup.foe_conditions)

    def bystanders(self) -> list[Character]:
        """List the player characters who are not in the fight."""
        fighting = self.visit.round.fighters if self.visit.round else {}
        return [each for each in self.roster.everyone if not each.is_npc and each.pk not in fighting]

    def allies(self) -> list[Character]:
        """List the player characters who join. Unless some are picked, a new fight takes the whole party."""
        bystanders = self.bystanders()
        if self.setup.party is not None:
            return [each for each in bystanders if each.pk in self.setup.party]
        return [] if self.visit.round else [each for each in bystanders if each.is_in_party]

    def problems(self) -> Iterator[Problem]:
        setup, ruleset = self.setup, self.visit.ruleset
        if sum(each.count for each in setup.foes) > MOST_AT_ONCE:
            yield Problem("foes", f"At most {MOST_AT_ONCE} foes come in at once. Add the others afterwards.")
        if setup.actions > (most := provided(ruleset.initiative).most_actions):
            yield Problem("actions", f"The most actions that a foe can have is {most}.")
        for field in ("foe_conditions", "party_conditions"):
            if not starting_conditions(ruleset).keys() >= set(getattr(setup, field)):
                yield Problem(field, "Pick only conditions that a fight can start with.")


def starting_conditions(ruleset: Ruleset) -> dict[str, str]:
    """Return the labels, by key, of the one-round conditions that nobody chooses, such as surprise."""
    known = ruleset.conditions
    return {key: each.label for key, each in known.items() if each.ends_with_round and not each.is_chosen}
