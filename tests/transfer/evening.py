"""An evening's play that leaves rows in every section of a campaign file."""

from campaigns.models import Campaign, Member, Weapon, new_id
from rolls.calls.kinds.strength import roll_strength
from rolls.calls.services import make_call
from rolls.challenges.former_goals import record_former_goal
from rolls.challenges.moves import attempt, award
from rolls.challenges.state import challenge_state
from rolls.checks.services import roll_check
from rolls.conditions.services import set_condition
from rolls.fights.attacks import attack, roll_damage
from rolls.fights.initiative import declare_actions
from rolls.fights.services import bring_in, next_round
from rolls.fixes.audiences import hide
from rolls.fixes.services import correct
from rolls.free_rolls.services import roll_freely
from rolls.models import Approach, Audience, Challenge
from rolls.notes.services import delete_note, write_note
from rolls.order.steps import finish_action
from rolls.play.setups import CallSetup, FightSetup, Foe, OtherSkill, Who
from rolls.play.taps import Tap
from rolls.play.terms import Choices, Terms, aimed_at
from rolls.play.visit import Visit
from rolls.prep.services import add_scene, read_aloud, save_cue
from tests.pictures.making import drawn


def visit(person):
    return Visit(Member.objects.get(pk=person.member.pk))


def tap(person):
    return Tap(visit(person), new_id())


def play(group):
    gm, ana, mira, campaign, skills = group.gm, group.ana, group.mira, group.campaign, group.skills
    Campaign.objects.filter(pk=campaign.pk).update(house_rules={"hero_die": 8})
    private = Terms(skills["Spot"], 11, {"advantage": 1}, Audience.PRIVATE, reason="Mira’s secret")
    roll_check(tap(ana), character=mira, terms=private, choices=Choices(hero=True))
    correct(tap(gm), entry_id=campaign.entries.get(kind="check").pk, target=9, options={"flat": 1})
    roll_freely(tap(ana), character=mira, formula="4d6kh3", reason="Épée", audience=Audience.EVERYONE)
    mira.saved_rolls.create(formula="d20+5", label="dagger")
    write_note(tap(gm), text="The guard is bribed.\n<b>Really</b>", audience=Audience.GM)
    write_note(tap(gm), text="You know this seal.", audience=Audience.PRIVATE, reader=ana.member)
    write_note(tap(ana), text="Wrong table", audience=Audience.EVERYONE)
    delete_note(visit=visit(ana), entry_id=campaign.entries.get(text="Wrong table").pk)
    hide(visit=visit(gm), entry_id=campaign.entries.get(text="Épée").pk, audience=Audience.GM)

    chase = Challenge.objects.create(campaign=campaign, name="The chase", goal=9, state="pending")
    chase.characters.set([mira, group.tam])
    Approach.objects.create(challenge=chase, skill=skills["Climb"], target=11)
    climb = skills["Climb"].pk
    attempt(tap(ana), state=challenge_state(chase.pk), skill_id=climb, character=mira, choices=Choices())
    state = challenge_state(chase.pk)
    award(tap(group.gm), state=state, progress=0, failures=0, options={"flat": 2}, words="Nicely done")
    record_former_goal(Challenge(pk=chase.pk, campaign=campaign, goal=5), chase)
    campaign.former_sessions.create(number=2, merged_into=campaign.play_sessions.get())

    both = Who(characters=(mira.pk, group.tam.pk))
    sneak = CallSetup(
        subject=skills["Sneak"].pk,
        target=12,
        with_attribute=group.attributes["Strength"].pk,
        who=both,
        alternatives=(OtherSkill(skill=climb, target=14),),
    )
    make_call(tap(gm), setup=sneak)
    make_call(gate := tap(gm), setup=CallSetup(mode="strength", target=3, who=both))
    roll_strength(tap(ana), call_id=gate.key, character=mira)

    campaign.characters.update(health=9)
    guards = Foe(npc=campaign.characters.get(name="Guard").pk, count=2)
    bring_in(tap(gm), setup=FightSetup(foes=(guards,), party=(mira.pk,), party_conditions=("waking",)))
    next_round(visit=visit(gm), after=visit(gm).round.round.pk)
    set_condition(visit=visit(gm), character=mira, name="slowed", on=True)
    declare_actions(tap(ana), character=mira, actions=2, declared=["Stab", "Run"])
    sword = Weapon.objects.create(character=mira, skill=skills["Sword"], name="Rapier", formula="2d6")
    foe, state = campaign.characters.get(name="Guard 2"), visit(gm).round
    first = state.fighters[mira.pk].waiting[0].initiative
    finish_action(tap(ana), round_id=state.round.pk, character=mira, act="done", at=first)
    stab = aimed_at(visit(ana), Terms(skills["Sword"], weapon=sword), foe)
    attack(tap(ana), character=mira, terms=stab, choices=Choices())
    roll_damage(tap(ana), weapon=sword, options={}, foe=foe)
    texts = {"name": "The gatehouse", "text": "It is *shut*.", "notes": "Knock", "cast": {group.guard.pk: 2}}
    texts["picture"] = campaign.pictures.create(jpeg=drawn("JPEG"))
    gatehouse = add_scene(campaign=campaign, pk=new_id(), values=texts | {"is_current": True})
    contest = CallSetup(mode="contest", subject=skills["Sneak"].pk, who=Who(characters=(mira.pk, guards.npc)))
    save_cue(scene=gatehouse, pk=new_id(), what="contest", setup=contest.dump())
    read_aloud(visit=visit(gm), scene=gatehouse, after="")
    clues = campaign.journal_pages.create(title="Clues", text="The gate is shut.", written_by="Ana")
    clues.versions.create(title="Clues", text="The guard has the key.", gm_only=True, written_by="Gwen")
    clues.typed.create(member=ana.member, text="The gate is shut. %%Climb it%%")
    clues.clippings.create(entry=campaign.entries.get(kind="scene"))
    campaign.refresh_from_db()
    return campaign
