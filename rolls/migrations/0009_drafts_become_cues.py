"""Draft challenges move to a scene. Importing an older file calls `move_drafts` too."""

from collections import Counter
from typing import Any

from django.db import migrations

_TYPED = ("name", "description", "stakes", "win_text", "lose_text", "notes", "goal", "max_failures")
_TICKED = ("no_repeat", "setbacks", "hidden_target")


def move_drafts(apps: Any, campaign_id: str) -> None:
    """Make a scene of a campaign's drafts. It goes on, so that they are still on the GM's table."""
    Challenge, Cue, Scene = (apps.get_model("rolls", name) for name in ("Challenge", "Cue", "Scene"))
    drafts = Challenge.objects.filter(campaign=campaign_id, state="draft").order_by("created")
    if not drafts.exists():
        return
    scenes = Scene.objects.filter(campaign=campaign_id)
    scene = Scene.objects.create(
        campaign_id=campaign_id,
        name="Drafts",
        position=scenes.count() + 1,
        is_current=not scenes.filter(is_current=True).exists(),
    )
    for position, draft in enumerate(drafts, 1):
        Cue.objects.create(scene=scene, position=position, what="challenge", answers=_answers(draft))
    drafts.delete()
    apps.get_model("campaigns", "Campaign").objects.filter(pk=campaign_id).update(has_scenes=True)


def _answers(draft: Any) -> dict[str, Any]:
    """Fill in the form that would make the draft."""
    typed = {name: getattr(draft, name) for name in (*_TYPED, *_TICKED)} | draft.options
    answers: dict[str, Any] = {
        name: "on" if value is True else str(value)
        for name, value in typed.items()
        if value is not False and value not in (None, "")
    }
    answers["mode"], answers["order"] = [draft.mode], ["turns" if draft.turns else "any"]
    answers["who"] = ["all"] * draft.whole_party + [each.pk for each in draft.characters.all()]
    return answers | _skills(list(draft.approaches.all()))


def _skills(approaches: list[Any]) -> dict[str, Any]:
    if not approaches:
        return {}
    counts = Counter(each.target for each in approaches)
    usual = max(approaches, key=lambda each: (bool(each.options), counts[each.target], each.target))
    # Only a named difficulty brings options.
    answers: dict[str, Any] = (
        {"difficulty": [str(usual.target)]} if usual.options else {"target": str(usual.target)}
    )
    answers["skills"] = [each.skill_id for each in approaches]
    others = (each for each in approaches if (each.target, each.options) != (usual.target, usual.options))
    return answers | {f"target_{each.skill_id}": str(each.target) for each in others}


def move_all(apps: Any, schema_editor: Any) -> None:
    drafts = apps.get_model("rolls", "Challenge").objects.filter(state="draft")
    for campaign_id in set(drafts.values_list("campaign", flat=True)):
        move_drafts(apps, campaign_id)


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0006_notes_descriptions_and_scenes"),
        ("rolls", "0008_scenes_saved_rolls_and_search"),
    ]

    operations = [migrations.RunPython(move_all, migrations.RunPython.noop)]
