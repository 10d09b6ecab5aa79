"""How hard a scene's prepared fights are, and each side's chances to hit.

A scene's fights have one party and tend to share their foes, so they are worked out together.
"""

from collections.abc import Sequence

from campaigns.models import Character
from rolls.calls.draft import MOST_IN_BRIEF, count_of_the_rest
from rolls.fights.danger import dangers_of, joining
from rolls.fights.state import Arm, arms_of
from rolls.play.conditions import keys_on_checks
from rolls.play.odds import odds
from rolls.play.scene import Preparing
from rolls.play.terms import Terms
from rolls.wording import whole_percent

from .prepared import PreparedCue, PreparedFight


def fight_chances(visit: Preparing, cues: Sequence[PreparedCue]) -> dict[PreparedCue, list[tuple[str, str]]]:
    """For each fight that can be launched, list whose chance each is, and the chance in words."""
    fights = [each for each in cues if isinstance(each, PreparedFight) and not each.problem]
    if not fights:
        return {}
    whole_party = fights[0].draft.allies()
    party = whole_party[:MOST_IN_BRIEF]
    groups = [joining(each.counts, each.setup.actions) for each in fights]
    dangers = dangers_of(visit, whole_party, groups)
    shown = [[each.npc for each in foes[:MOST_IN_BRIEF]] for foes in groups]
    arms = {each: arms_of(visit, each) for each in set(party).union(*shown)}

    found: dict[PreparedCue, list[tuple[str, str]]] = {}
    for fight, foes, danger in zip(fights, shown, dangers, strict=True):
        verdict = [(f"For a party of {danger.party_size}", danger.word)] if danger else []
        chances = [
            (f"{attacker} hits", chance)
            for side, others in ((party, foes), (foes, party))
            for attacker in side
            if (chance := _chance_to_hit(visit, attacker, arms[attacker], others))
        ]
        left_out = len(whole_party) + len(fight.counts) - len(party) - len(foes)
        found[fight] = [*verdict, *chances, *count_of_the_rest(left_out)] if chances else verdict
    return found


def _chance_to_hit(
    visit: Preparing, attacker: Character, arms: Sequence[Arm], others: Sequence[Character]
) -> str:
    """Word the chance of their first attack, from the hardest to hit to the easiest. Some have no defence."""
    # Those with the same defence and conditions are equally hard to hit.
    foes = {(each.defence, keys_on_checks(each, visit.ruleset)): each for each in others if each.defence}
    if not (foes and arms):
        return ""
    tries = (Terms(arms[0].skill, each.defence, weapon=arms[0].weapon, foe=each) for each in foes.values())
    chances = [odds(visit, attacker, terms).chance or 0 for terms in tries]
    return " to ".join(dict.fromkeys(map(whole_percent, (min(chances), max(chances)))))
