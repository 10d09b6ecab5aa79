"""An evening's play that leaves rows in every section of a campaign file."""

from campaigns.models import Campaign, Member, Weapon, new_id
from rolls.models import Approach, Audience, Call, Challenge
from rolls.scene import Scene
from rolls.services import calls, checks, fixes, free, notes, party, rounds
from rolls.services.rolling import Tap
from rolls.terms import Choices, Terms


def scene(person):
    return Scene(Member.objects.get(pk=person.member.pk))


def tap(person):
    return Tap(scene(person), new_id())


def play(group):
    gm, ana, mira, campaign, skills = group.gm, group.ana, group.mira, group.campaign, group.skills
    Campaign.objects.filter(pk=campaign.pk).update(house_rules={"hero_die": 8})
    private = Terms(skills["Spot"], 11, {"advantage": 1}, Audience.PRIVATE, reason="Mira’s secret")
    checks.roll_check(tap(ana), character=mira, terms=private, choices=Choices(hero=True))
    fixes.correct(tap(gm), entry_id=campaign.entries.get(kind="check").pk, target=9, options={"flat": 1})
    free.roll_freely(tap(ana), character=mira, formula="4d6kh3", reason="Épée", audience=Audience.EVERYONE)
    notes.write_note(tap(gm), text="The guard is bribed.\n<b>Really</b>", audience=Audience.GM)

    chase = Challenge.objects.create(campaign=campaign, name="The chase", goal=9, state="pending")
    chase.characters.set([mira, group.tam])
    Approach.objects.create(challenge=chase, skill=skills["Climb"], target=11)
    climb = skills["Climb"].pk
    checks.attempt_challenge(
        tap(ana), challenge_id=chase.pk, skill_id=climb, character=mira, choices=Choices()
    )

    calls.make_call(tap(gm), call=Call(skill=skills["Sneak"], target=12), actors=[mira, group.tam])
    calls.make_call(gate := tap(gm), call=Call(mode="strength", target=3), actors=[mira, group.tam])
    calls.heave(tap(ana), call_id=gate.key, character=mira)

    rounds.advance_round(scene=scene(gm), after=None, go_on=True)
    party.set_condition(scene=scene(gm), character=mira, key="slowed", on=True)
    rounds.declare_actions(tap(ana), character=mira, actions=2, declared=["Stab", "Run"])
    sword = Weapon.objects.create(character=mira, skill=skills["Sword"], name="Rapier", count=2)
    rounds.roll_damage(tap(ana), weapon=sword, options={})
    campaign.refresh_from_db()
    return campaign
