"""The most that a table asks of one player, for the tests of small screens."""

from django.test import override_settings

from campaigns.models import Weapon
from rolls.fights.initiative import declare_actions
from rolls.play.taps import Tap
from rolls.play.visit import Visit
from tests.fights.brawl import Brawl
from tests.moves import call, challenge, play, roll, start_fight
from tests.remote_group import remote

REASON = (
    "The rope bridge sways over the gorge, half of its planks are rotten, the wind is rising, and the "
    "riders who burned the mill have just come out of the trees behind you with their bows already drawn now"
)
WEAPONS = ["Longsword", "Hand axe", "Stiletto", "War hammer", "Short spear"]


def _after_a_roll_and_a_note(ruleset):
    brawl = Brawl(ruleset)
    brawl.campaign.real_dice = True
    brawl.campaign.save()
    for name in ("Swim", "Ride", "Lore", "Haggle", "Animal Handling", "Track"):
        brawl.add_skill(name, "Agility")
    roll(brawl, brawl.ben, brawl.tam, "Spot", target=11)
    play(brawl.gm, "note", text="The ferryman wants two silver pieces, and will not wait for long.")
    return brawl


@override_settings(ALLOWED_HOSTS=["testserver"])
def three_calls(ruleset):
    """The newest call has a reason of 200 characters, and four skills to choose from."""
    brawl = _after_a_roll_and_a_note(ruleset)
    call(brawl, "Sneak", target=11, reason="Past the dogs")
    call(brawl, "Spot", target=14, reason="Something moves in the reeds")
    others = enumerate(("Sneak", "Swim", "Animal Handling"), 1)
    choices = {f"or_skill_{row}": brawl.skills[name].pk for row, name in others}
    call(brawl, "Climb", target=11, reason=REASON, **choices)
    return remote(brawl)


@override_settings(ALLOWED_HOSTS=["testserver"])
def crowded_turn(ruleset, first_attack=None):
    """It is Mira's turn, with six weapons, while two calls wait for Tam.

    Given the faces of a first attack, Mira has made that attack and has a second action.
    """
    brawl = _after_a_roll_and_a_note(ruleset)
    for name in WEAPONS:
        Weapon.objects.create(character=brawl.mira, skill=brawl.skills["Sword"], name=name)
    for skill in ("Sneak", "Spot"):
        call(brawl, skill, brawl.tam, target=11)
    start_fight(brawl, {brawl.goblin: 9})
    brawl.campaign.refresh_from_db()
    for character, faces in ((brawl.tam, [1]), (brawl.mira, [10, 10] if first_attack else [10])):
        declare_actions(Tap(Visit(brawl.gm.member), None, faces), character=character, actions=len(faces))
    while brawl.mira not in (state := Visit(brawl.gm.member).round).acting_now:
        fighter = state.acting[0]
        at = fighter.waiting[0].initiative
        play(brawl.gm, "finish_action", fighter.character, round=state.round.pk, at=at)
    if first_attack:
        entered = {f"face-{number}": face for number, face in enumerate(first_attack, 1)}
        brawl.attack(brawl.mira, brawl.named("Goblin 1"), arm=brawl.sabre.pk, hand="on", **entered)
    return remote(brawl)


@override_settings(ALLOWED_HOSTS=["testserver"])
def challenges(*orders):
    """A challenge for each of these orders of play, which is also its name."""
    brawl = _after_a_roll_and_a_note("2d8")
    for order in orders:
        challenge(brawl, "Climb", "Spot", "Sneak", "Swim", name=order, order=order, goal=5)
    return remote(brawl)
