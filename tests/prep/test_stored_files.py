"""Every field of the cues that a release has stored still has its effect, from a file or a database."""

import gzip
import json
from pathlib import Path

import pytest

from campaigns.models import Campaign, Character
from rolls.models import Call, Challenge, Cue, Place
from rolls.prep.prepared import UNREADABLE
from tests.prep.making import launch, not_launched
from tests.server.stored import FOLDER
from tests.server.test_stored_databases import gms
from tests.transfer.helpers import send_campaign

FIXTURES = Path(__file__).parent.parent / "fixtures"
PARTY = {"Mira": "actor", "Tam": "actor"}
# The fields that a launch sets whatever the cue says.
NOT_FROM_A_CUE = {"id", "created", "campaign", "state", "threshold", "offers_choice", "place", "pending"}


def changed_fields(row):
    """Give the fields that differ from a new row's, with the name of any row that a field links to."""
    blank, names = type(row)(), {field.name for field in row._meta.concrete_fields} - NOT_FROM_A_CUE
    values = {name: getattr(row, name) for name in names if getattr(row, name) != getattr(blank, name)}
    return {name: getattr(value, "name", value) for name, value in values.items()}


def call_made(campaign):
    call = campaign.calls.first()
    # Which of its sharers a split task falls on is left to chance.
    roles = {part.character.name: part.role.replace("sharer", "actor") for part in call.parts.all()}
    counts = {part.character.name: part.count for part in call.parts.filter(count__gt=1)}
    choices = dict(call.alternatives.values_list("skill__name", "target"))
    more = {"who": roles, "counts": counts, "or": choices}
    return changed_fields(call) | {name: value for name, value in more.items() if value}


def challenge_made(campaign):
    challenge = campaign.challenges.first()
    skills = {each.skill.name: (each.target, each.options) for each in challenge.approaches.all()}
    named = [each.name for each in challenge.characters.all()]
    return changed_fields(challenge) | {"skills": skills, "named": named}


def fight_made(campaign):
    places = Place.objects.filter(campaign=campaign)
    return {each.character.name: (each.unseen, each.actions, each.character.conditions) for each in places}


def effects(group, scene):
    """Launch each cue of a scene, and list what it made."""
    made = []
    for cue in scene.cues.all():
        launch(group, cue)
        made.append(
            {"challenge": challenge_made, "fight": fight_made}.get(cue.what, call_made)(scene.campaign)
        )
    return made


def imported(group, file):
    """Import an adventure as a new campaign, and give that a party who are trained in every skill."""
    campaign = group.gm.campaign = send_campaign(group.gm, json.dumps(file)).campaign
    levels = dict.fromkeys(campaign.skills.values_list("pk", flat=True), 1)
    for name in PARTY:
        Character.objects.create(campaign=campaign, name=name, levels=levels)
    return campaign


def stored(name):
    return json.loads((FIXTURES / f"{name}.json").read_bytes())


READY = (False, 1, [])
USUAL_2D8 = [
    {
        **{"skill": "Climb", "reason": "The shaft", "target": 11, "hidden_target": True, "who": PARTY},
        **{"options": {"advantage": 1, "auto_success": False}, "or": {"Sneak": 14}},
    },
    {"mode": "group", "skill": "Spot", "target": 11, "who": PARTY},
    {"mode": "contest", "attribute": "Strength", "who": PARTY | {"Guard": "actor"}},
    {"mode": "sneak", "skill": "Sneak", "observer_skill": "Spot", "who": PARTY | {"Guard": "observer"}},
    {
        **{"mode": "obstacle", "skill": "Pick Locks", "reason": "The lock", "target": 11, "who": PARTY},
        **{"try_length": 5, "try_unit": "minute"},
    },
    {"mode": "split", "skill": "Spot", "target": 11, "places": 2, "who": PARTY},
    {
        **{"name": "The chase", "max_failures": 3, "turns": True, "named": []},
        "skills": {"Climb": (11, {}), "Spot": (9, {})},
    },
    {"mode": "strength", "challenge": "The chase", "reason": "The chase", "target": 2, "who": PARTY},
    {"Mira": READY, "Tam": READY} | {f"Guard {n}": (False, 1, ["surprised"]) for n in (1, 2, 3)},
]
LIGHT = {"noticing": ["looking"], "contrast": "low", "light": "night", "opposes_perception": True}
USUAL_D20 = [
    {
        **{"skill": "Sneak", "target": 10, "who": PARTY},
        "options": {"advantage": 1, "flat": 2, "unskilled_penalty": 0, **LIGHT},
    },
    {
        **{"mode": "group", "skill": "Spot", "target": 10, "who": PARTY},
        "options": {"disadvantage": 1, "forbid_unskilled": True},
    },
    {
        **{"name": "The chase", "turns": True, "options": {"unskilled_penalty": 2}, "named": []},
        "skills": {"Climb": (10, {}), "Spot": (10, {})},
    },
    {"Mira": READY, "Tam": READY, "Guard A": (True, 1, []), "Guard B": (True, 1, [])},
]
TEXTS = {name: f"The {name}" for name in ("description", "stakes", "win_text", "lose_text", "notes")}
IMPOSSIBLE = (21, {"auto_success": False})
RARE_2D8 = [
    {
        **dict.fromkeys(PARTY, (False, 1, ["waking"])),
        **dict.fromkeys(["Guard A", "Guard B"], (True, 2, ["surprised"])),
    },
    {
        **{
            "attribute": "Agility",
            "target": 21,
            "audience": "private",
            "helper_limit": 0,
            "uses_action": True,
        },
        "options": {
            **{"disadvantage": 2, "situational": -1, "flat": 3, "allow_planning": True, "save": "dodge"},
            **{"circumstances": ["flanking"], "ignored": ["slowed"], "auto_success": False},
        },
        "who": PARTY,
    },
    {
        **{"skill": "Spot", "with_attribute": "Strength", "target": 21, "audience": "gm", "secret": True},
        **{"or": {"Climb": None, "Sneak": 0}, "who": {"Guard": "actor"}, "counts": {"Guard": 2}},
    },
    {"mode": "group", "skill": "Spot", "target": 9, "audience": "gm", "who": PARTY},
    {
        **{"mode": "obstacle", "skill": "Climb", "target": 0, "who": PARTY},
        **{"tries_allowed": False, "try_length": 2, "try_unit": "hour"},
    },
    {
        **{"name": "The siege", **TEXTS, "mode": "levels", "goal": 9, "options": {"allow_planning": True}},
        **{
            "no_repeat": True,
            "setbacks": True,
            "hidden_target": True,
            "whole_party": False,
            "named": ["Guard"],
        },
        "skills": {"Climb": IMPOSSIBLE, "Spot": (0, {})},
    },
]


def with_scene_of(file, cues, cast=None):
    """Add a scene to a version 1 adventure. In its answers, names of the file's rows stand for their ids."""
    ids = {row["name"]: row["id"] for name in ("attributes", "skills", "characters") for row in file[name]}
    created, scene_id = file["scenes"][0]["created"], "5" * 16
    counts = {ids[name]: count for name, count in (cast or {}).items()}
    file["scenes"].append(
        {"id": scene_id, "created": created, "position": 99, "name": "Rare", "cast": counts}
    )
    for position, (what, answers) in enumerate(cues, 1):
        text = json.dumps(answers)
        for name, pk in ids.items():
            text = text.replace(f"<{name}>", pk)
        row = {"id": f"{position:016}", "created": created, "scene": scene_id, "position": position}
        file["cues"].append(row | {"what": what, "answers": json.loads(text)})
    return file


def with_every_rare_answer():
    """Give the stored version 1 adventure a scene with every answer of release 1.3 that its own cues lack."""
    party = {"who": ["all"]}
    fight = {"count-<Guard>": "2", "unseen": "on", "actions": "2"}
    fight |= {"foe_conditions": ["surprised"], "party_conditions": ["waking"]}
    save = party | {
        "subject": ["<Agility>"],
        "difficulty": ["21"],
        "audience": ["private"],
        "helper_limit": "0",
    }
    save |= {"advantage": "0", "disadvantage": "2", "situational": "-1", "flat": "3", "allow_planning": "on"}
    save |= {"save": ["dodge"], "circumstances": ["flanking"], "ignored": ["slowed"], "uses_action": "on"}
    secret = {"subject": ["<Spot>"], "with_attribute": ["<Strength>"], "difficulty": ["9"], "target": "21"}
    secret |= {"who": ["<Guard>"], "audience": ["secret"]}
    secret |= {"or_skill_2": ["<Climb>"], "or_skill_3": ["<Sneak>"], "or_target_3": "0"}
    unseen = party | {"subject": ["<Spot>"], "difficulty": ["9"], "audience": ["gm"]}
    wall = party | {"subject": ["<Climb>"], "target": "0", "one_try": "on", "try_length": "2"}
    wall |= {"try_unit": ["hour"], "audience": ["everyone"]}
    siege = {
        "name": "The siege",
        **TEXTS,
        "mode": ["levels"],
        "goal": "9",
        "order": ["any"],
        "who": ["<Guard>"],
    }
    siege |= dict.fromkeys(["no_repeat", "setbacks", "hidden_target", "allow_planning"], "on")
    siege |= {"skills": ["<Climb>", "<Spot>"], "difficulty": ["21"], "target_<Spot>": "0"}
    kinds = ("fight", "check", "check", "group", "obstacle", "challenge")
    cues = zip(kinds, (fight, save, secret, unseen, wall, siege), strict=True)
    return with_scene_of(stored("adventure-v1"), cues, {"Guard": 2})


ADVENTURES = {
    "version 1": with_every_rare_answer,
    "version 2": lambda: stored("adventure-v2"),
    "version 3": lambda: stored("adventure-v3"),
    "version 4": lambda: stored("adventure-v4"),
}


@pytest.mark.parametrize("file", ADVENTURES.values(), ids=ADVENTURES)
@pytest.mark.parametrize(("position", "expected"), [(0, USUAL_2D8), (-1, RARE_2D8)], ids=["usual", "rare"])
def test_a_2d8_adventure(group, file, position, expected):
    scenes = list(imported(group, file()).scenes.all())
    assert effects(group, scenes[position]) == expected


def test_a_call_for_one_of_the_old_party_waits_for_a_new_pick(group):
    cue = imported(group, stored("adventure-v2")).scenes.get(name="A word alone").cues.get()
    assert "another group" in not_launched(group, cue)


def test_a_d20_adventure(group):
    sneak = {"subject": ["<Sneak>"], "who": ["all"], "observers": ["<Guard>"], "observer_skill": ["<Spot>"]}
    campaign = imported(group, with_scene_of(stored("adventure-v1-d20"), [("sneak", sneak)]))
    Campaign.objects.update(house_rules={"advantage": True})
    assert effects(group, campaign.scenes.first()) == USUAL_D20
    assert effects(group, campaign.scenes.last())[0]["options"] == {"opposes_perception": True}


@pytest.mark.parametrize("name", ["campaign-v4", "campaign-v5"])
def test_a_campaigns_cue_still_names_its_characters(group, name):
    campaign = group.gm.campaign = send_campaign(group.gm, json.dumps(stored(name))).campaign
    assert effects(group, campaign.scenes.first())[0] == {
        "mode": "contest",
        "skill": "Sneak",
        "who": {"Mira": "actor", "Guard": "actor"},
        "counts": {"Guard": 2},
    }


@pytest.mark.parametrize(
    ("answers", "words"),
    [
        ({"secret_target": "on"}, UNREADABLE),
        ({"hidden_target": "perhaps"}, UNREADABLE),
        ({"audience": ["whisper"]}, UNREADABLE),
        ({"audience": ["everyone", "gm"]}, UNREADABLE),
        ({"target": "high"}, UNREADABLE),
        ({"flat": 2}, UNREADABLE),
        ({"who": ["alll", "<Guard>"], "difficulty": "11"}, "“alll”, which is no character"),
        ({"or_skill_1": ["Climb"], "difficulty": "11"}, "“Climb”, which is no character or skill"),
        ({"who": []}, "Pick at least one"),
        ({"who": ["stranger", "<Guard>"]}, "another group"),
    ],
    ids=str,
)
def test_old_answers_that_are_not_understood_are_kept_and_never_launched(group, answers, words):
    check = {"subject": ["<Spot>"], "who": ["all"], "reason": "The shaft"} | answers
    cue = imported(group, with_scene_of(stored("adventure-v1"), [("check", check)])).scenes.last().cues.get()
    assert (words in not_launched(group, cue), cue.setup["reason"]) == (True, "The shaft")


def cues_by_campaign():
    return list(Cue.objects.order_by("scene__position").values_list("scene__campaign", "pk"))


def launched_in(campaign):
    campaign = Campaign.objects.get(pk=campaign.pk)
    calls = Call.objects.filter(campaign=campaign)[:2]
    challenge = Challenge.objects.filter(campaign=campaign).first()
    return (
        [(each.reason, each.options.get("opposes_perception")) for each in calls],
        (challenge.name, challenge.max_failures, challenge.approaches.count()),
        sorted(Place.objects.filter(campaign=campaign, character__is_npc=True).values_list("kin", flat=True)),
    )


@pytest.mark.one_database
def test_the_cues_of_a_1_3_database_launch_after_the_upgrade(new_server, remote):
    server = new_server(env={"DATABASE_URL": ""})
    server.data_dir.mkdir()
    (server.data_dir / "tableside.sqlite3").write_bytes(
        gzip.decompress((FOLDER / "1.3.0.sqlite3.gz").read_bytes())
    )
    server.start()
    cues, seats = server.call(cues_by_campaign), server.call(gms)
    assert len(seats) == 2
    for gm in seats:
        laptop = remote(server, gm)
        for cue_id in (pk for campaign_id, pk in cues if campaign_id == gm.campaign.pk):
            assert laptop.post("launch_cue", cue_id, launches=0).status_code == 204
        assert server.call(launched_in, gm.campaign) == (
            [("Across the yard", gm.campaign.ruleset == "d20" or None), ("Search the keeper's boat", None)],
            ("Outrun the tide", 3, 4),
            ["Mother Sallow", "Wrecker", "Wrecker"],
        )
