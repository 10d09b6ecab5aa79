"""The demo's adventure: four scenes that show a new GM a check, a challenge, a sneak and a fight."""

from pathlib import Path

from campaigns.models import Character, Weapon, new_id
from rolls.models import Audience, Call, Cue
from rolls.notes.services import write_note
from rolls.pictures.encoding import reencode
from rolls.pictures.services import set_picture
from rolls.play.forms.rulesets import FORMS
from rolls.play.setups import AllowedSkill, CallSetup, ChallengeSetup, FightSetup, Foe, Target, Who
from rolls.play.taps import Tap
from rolls.play.visit import Visit

from . import services

MAP = Path(__file__).with_name("sample_map.webp")
# Name, health, defence, and skill levels.
_LOOKOUT = ("Wrecker", 6, 10, {"Spot": 1, "Perception": 1, "Sword": 1})
_CHIEF = ("Mother Sallow", 14, 12, {"Spot": 3, "Perception": 3, "Sword": 3, "Intimidate": 3})
_DESCRIPTIONS = {
    "Wrecker": "A fisherman with debts. He would rather be in bed, and says so.",
    "Mother Sallow": "Once the harbour's pilot, until they built the light. She never raises her voice.",
}

_WHERE = "A short adventure is ready to run. Its first scene is on the table, and all four are in Prep."
# Each scene's title, what is read aloud, and the GM's notes.
_QUAY = (
    "The dark lighthouse",
    "For three nights the light on Heron Rock has been out, and two ships have broken on the bar. "
    "The keeper's boat has just drifted in to the quay, **empty**. The grain fleet is due at dawn.",
    "**Post** puts the text and the map on every phone. **Send** asks the party for the check.\n\n"
    "A success reveals a clue on the roller's card: the cut rope and the keeper's note.\n\n"
    "If all fail, a net-mender saw a green lamp on the north shore. Then tap **Next**.",
)
_CLUE = "The mooring rope was cut, not frayed. A scrap under the thwart says: “Six of them. Cellar. Hurry.”"
_CAUSEWAY = (
    "The causeway",
    "Half a mile of black stones runs out to the rock. The tide has turned, and is already "
    "feeling its way between them.",
    "A skill challenge: each player says how they help, and rolls. The players get only the ending "
    "that they reach, and either one leads on.",
)
_YARD = (
    "The keeper's yard",
    "Behind a low wall, someone is dicing by a shuttered lantern. The tower door stands ajar beyond them.",
    "Once all have rolled, **Reveal the outcome**. If they are noticed, the wreckers run upstairs, and "
    "Mother Sallow is ready for them.\n\nThe keeper is in the cellar, cold and furious.",
)
_LAMP_ROOM = (
    "The lamp room",
    "A woman in an oilskin sits on the cold lamp with a cutlass across her knees. Far out, "
    "the first mast lights are showing. “Ten minutes,” she says, “and we are all rich.”",
    "She offers a fifth of the cargo, and means to pay nothing. The wreckers give up when she is down."
    "\n\nWhoever lights the lamp sees the fleet turn, one ship after another.",
)


def write_adventure(visit: Visit) -> None:
    skills = {skill.name: skill.pk for skill in visit.catalog.active_skills}
    easy, fair = (each.target for each in visit.ruleset.difficulties[1:3])
    wrecker, chief = (_npc(visit, skills, *each) for each in (_LOOKOUT, _CHIEF))
    search = CallSetup(subject=skills["Spot"], target=easy, reason="Search the keeper's boat", win_text=_CLUE)
    crossing = ChallengeSetup(
        name="Outrun the tide",
        stakes="Dry powder, and the wreckers' not knowing that you are coming.",
        win_text="You climb onto the rock as the sea closes behind you.",
        lose_text="The sea throws you onto the rock, soaked, bruised and far from quiet.",
        skills=tuple(AllowedSkill(skill=skills[name]) for name in ("Climb", "Swim", "Spot")),
        target=Target(number=fair),
        goal=4,
        max_failures=3,
        turns=True,
    )
    sneak = CallSetup(
        mode=Call.Mode.SNEAK,
        subject=skills["Sneak"],
        observer_skill=skills.get("Perception") or skills["Spot"],
        observers=Who(characters=(wrecker,)),
        reason="Across the yard",
        options=FORMS[visit.campaign.ruleset].against_observers,
    )
    fight = FightSetup(foes=(Foe(npc=wrecker, count=2), Foe(npc=chief)))
    for texts, what, setup, cast in (
        (_QUAY, Call.Mode.CHECK, search, {}),
        (_CAUSEWAY, Cue.CHALLENGE, crossing, {}),
        (_YARD, Call.Mode.SNEAK, sneak, {wrecker: 2}),
        (_LAMP_ROOM, Cue.FIGHT, fight, {wrecker: 2, chief: 1}),
    ):
        values = dict(zip(("name", "text", "notes"), texts, strict=True))
        scene = services.add_scene(campaign=visit.campaign, pk=new_id(), values=values | {"cast": cast})
        services.save_cue(scene=scene, pk=new_id(), what=what, setup=setup.dump())
    first = visit.campaign.scenes.earliest("position")
    with MAP.open("rb") as file:
        set_picture(scene=first, jpeg=reencode(file))
    services.pick_scene(campaign=visit.campaign, scene=first)
    write_note(Tap(visit, None), text=_WHERE, audience=Audience.GM)


def _npc(
    visit: Visit, skills: dict[str, str], name: str, health: int, defence: int, levels: dict[str, int]
) -> str:
    npc = Character.objects.create(
        campaign=visit.campaign,
        name=name,
        is_npc=True,
        description=_DESCRIPTIONS[name],
        health=health,
        defence=defence,
        levels={skills[skill]: level for skill, level in levels.items() if skill in skills},
    )
    if visit.ruleset.damage:
        Weapon.objects.create(character=npc, skill_id=skills["Sword"], name="Cutlass")
    return npc.pk
