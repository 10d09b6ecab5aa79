"""An open fight from before there were places and strikes gets them. Importing an older file calls `adopt` too."""

from typing import Any

from django.db import migrations


def adopt(apps: Any, current: Any) -> None:
    """Give a place to the players' characters, and to whoever rolled initiative in this round or the last."""
    Character = apps.get_model("campaigns", "Character")
    Entry, Place, Strike = (apps.get_model("rolls", name) for name in ("Entry", "Place", "Strike"))
    log = Entry.objects.filter(campaign=current.campaign_id, voided=False)
    starts = log.filter(kind="round", round__isnull=False).exclude(round=current.pk).order_by("-number")
    before = list(starts.values_list("round", flat=True)[:1]) if current.number > 1 else []
    rolls = Entry.objects.filter(round__in=[current.pk, *before], voided=False).order_by("number")
    initiatives = {each.character_id: each for each in rolls if each.kind == "initiative"}
    for character in Character.objects.filter(campaign=current.campaign_id, retired=False):
        initiative = initiatives.get(character.pk)
        if initiative or (character.player_id and not character.is_npc):
            Place.objects.create(
                campaign_id=current.campaign_id,
                character=character,
                kin=character.name if character.is_npc else "",
                unseen=bool(character.is_npc and initiative and initiative.audience != "everyone"),
                actions=len(initiative.record["result"]["totals"]) if initiative else 1,
            )
    for check in (each for each in rolls if each.kind == "check" and each.round_id == current.pk):
        if not Entry.objects.filter(hit=check, voided=False).exists():
            Strike.objects.create(campaign_id=current.campaign_id, entry=check, in_fight=True)


def adopt_all(apps: Any, schema_editor: Any) -> None:
    for current in apps.get_model("rolls", "Round").objects.filter(open=True):
        adopt(apps, current)


class Migration(migrations.Migration):
    dependencies = [("rolls", "0006_places_strikes_and_wounds")]

    operations = [migrations.RunPython(adopt_all, migrations.RunPython.noop)]
