"""Preparing and launching, through the views."""

from campaigns.models import new_id
from rolls.models import Cue
from tests.moves import fresh, play
from tests.pages import soup, words

_FAIR = {"2d8": 11, "d20": 10}


def scene(group, name="The vault", *, on=False, **texts):
    assert group.gm.post("new_scene", key=new_id(), name=name, **texts).status_code == 302
    made = group.campaign.scenes.last()
    if on:
        play(group.gm, "pick_scene", made)
    return made


def prepare(group, scene, what, **data):
    play(group.gm, "new_cue", scene, what, all_fields="on", **data)
    return scene.cues.last()


def prepare_call(group, scene, skill, *who, mode="check", **data):
    if skill:
        data["subject"] = (group.skills.get(skill) or group.attributes[skill]).pk
    return prepare(
        group,
        scene,
        mode,
        **{"who": [each.pk for each in who] or "all", "difficulty": _FAIR[group.campaign.ruleset], **data},
    )


def _challenge(group, skills, data):
    picked = [group.skills[name].pk for name in skills]
    return {
        "name": "The chase",
        "difficulty": _FAIR[group.campaign.ruleset],
        "who": "all",
        "skills": picked,
        **data,
    }


def prepare_challenge(group, scene, *skills, **data):
    return prepare(group, scene, "challenge", **_challenge(group, skills, data))


def prepare_fight(group, scene, foes, **data):
    return prepare(group, scene, "fight", **{f"count-{npc.pk}": count for npc, count in foes.items()}, **data)


def draft(group, *skills, url=("new_challenge",), **data):
    """Press "Keep as a draft" on the table's form."""
    sent = {"key": new_id(), "draft": "on", **_challenge(group, skills, data)}
    return group.gm.client.post(group.gm.url(*url), sent, follow=True)


def launch(group, cue):
    return play(group.gm, "launch_cue", cue, launches=fresh(cue).launches)


def not_launched(group, cue):
    """A launch that must be refused. Returns the reason."""
    before = group.campaign.entries.count(), group.campaign.calls.count(), fresh(cue).launches
    response = group.gm.post("launch_cue", cue, launches=cue.launches)
    after = group.campaign.entries.count(), group.campaign.calls.count(), fresh(cue).launches
    assert (response.status_code, after) == (409, before)
    return response.text


def rows(group, scene):
    """Read each cue of a scene's page, with its chances."""
    found = soup(group.gm.get("scene", scene)).select(".cues > li:has(.cue)")
    return [" | ".join(filter(None, map(words, row.select(".cue > *, .chances > *")))) for row in found]


def every_kind(group, scene):
    """Prepare one of each sort of cue, with its rarer options too."""
    guard, ids = group.guard, {name: skill.pk for name, skill in group.skills.items()}
    choice = {"or_skill_1": ids["Sneak"], "or_target_1": 14, "advantage": 1, "auto_success": "False"}
    prepare_call(group, scene, "Climb", reason="The shaft", hidden_target="on", **choice)
    prepare_call(group, scene, "Spot", mode="group")
    prepare_call(group, scene, "Strength", mode="contest", who=["all", guard.pk], difficulty="")
    prepare_call(group, scene, "Sneak", mode="sneak", observers=guard.pk, observer_skill=ids["Spot"])
    prepare_call(group, scene, "Pick Locks", mode="obstacle", try_length=5, reason="The lock")
    prepare_call(group, scene, "Spot", mode="split", things=2)
    prepare_challenge(group, scene, "Climb", "Spot", max_failures=3, **{f"target_{ids['Spot']}": 9})
    prepare_call(group, scene, None, mode="strength", strength_difficulty=2, challenge="newest")
    prepare_fight(group, scene, {guard: 3}, foe_conditions="surprised")
    return list(Cue.objects.filter(scene=scene))
