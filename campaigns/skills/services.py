"""A campaign's attributes, skills and groups of related skills."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django.db import connection
from django.db.models import F, Func, JSONField, Max, Q, Value

from campaigns.models import Attribute, Campaign, Member, Skill, Weapon
from campaigns.seats.services import as_gm
from campaigns.support.deletion import is_heavy, lighten
from campaigns.support.edits import Edits, require_same
from campaigns.support.formulas import rename_in_formulas, weapons_using
from campaigns.support.limits import MAX_ATTRIBUTES, MAX_SKILLS
from campaigns.support.names import match, require_unused
from campaigns.support.news import report_change
from campaigns.support.problems import listed
from campaigns.support.refusal import Refusal, require_room
from campaigns.support.signals import skills_leaving
from campaigns.support.writing import writing

from .catalog import catalog_changed, catalog_of

AttributeOrSkill = TypeVar("AttributeOrSkill", Attribute, Skill)


def add_attribute(*, by: Member, pk: str, name: str) -> None:
    with _changing(by) as campaign:
        if made := campaign.attributes.filter(pk=pk).first():
            require_same({"name": name}, vars(made))
            return
        require_room(campaign.attributes.count(), MAX_ATTRIBUTES, "attributes")
        last = campaign.attributes.aggregate(last=Max("position", default=0))["last"]
        attribute = Attribute(pk=pk, campaign=campaign, name=name, position=last + 1)
        _check_name(attribute)
        attribute.save(force_insert=True)


def rename_attribute(*, by: Member, attribute: Attribute, edits: Edits) -> None:
    with _changing(by):
        attribute = _fresh(attribute)
        fields = edits.apply(attribute)
        _check_name(attribute)
        rename_in_formulas(attribute)
        attribute.save(update_fields=fields)


def move_attribute(*, by: Member, attribute: Attribute, places: int, past: str = "") -> None:
    """Move an attribute later in the order, or earlier if `places` is negative, but not beyond either end.

    `past` is the id of the neighbour to pass. If the attribute has already passed it, a retry changes
    nothing.
    """
    with _changing(by) as campaign:
        rows = list(campaign.attributes.all())
        place = rows.index(_fresh(attribute))
        goal = next((index for index, row in enumerate(rows) if row.pk == past), max(place + places, 0))
        if (goal - place) * places > 0:
            rows.insert(goal, rows.pop(place))
        for position, row in enumerate(rows):
            row.position = position
        Attribute.objects.bulk_update(rows, ["position"])


def why_attribute_stays(attribute: Attribute) -> str:
    """Say why the attribute can't be deleted, or nothing if it can."""
    if attribute.role:
        return f"The rules use {attribute.name}, so it can be renamed but not deleted."
    users = Skill.objects.filter(Q(primary=attribute) | Q(secondary=attribute))
    if names := ", ".join(users.values_list("name", flat=True)):
        return f"To delete {attribute.name}, first give these skills another attribute: {names}."
    if weapons := listed(f"{each.character}: {each}" for each in weapons_using(attribute)):
        return f"To delete {attribute.name}, first take it out of these weapons and spells: {weapons}."
    return ""


def delete_attribute(*, by: Member, attribute: Attribute) -> None:
    """Delete an attribute. If many calls use it, they are deleted first, and an interruption leaves it."""
    if is_heavy(attribute):
        with as_gm(by):
            _require_unneeded(attribute)
        lighten(by.campaign, attribute)
    with as_gm(by), _changing(by) as campaign:
        attribute = _fresh(attribute)
        _require_unneeded(attribute)
        _remove_from_sheets(campaign, "scores", attribute.pk)
        attribute.delete()


def _require_unneeded(attribute: Attribute) -> None:
    if reason := why_attribute_stays(attribute):
        raise Refusal(reason)


def add_skill(*, by: Member, pk: str, values: dict[str, Any]) -> None:
    with _changing(by) as campaign:
        if made := campaign.skills.filter(pk=pk).first():
            require_same(values, vars(made), made.get_absolute_url())
            return
        require_room(campaign.skills.count(), MAX_SKILLS, "skills")
        _checked(Skill(pk=pk, campaign=campaign, **values)).save(force_insert=True)


def edit_skill(*, by: Member, skill: Skill, edits: Edits) -> None:
    with _changing(by):
        skill = _fresh(skill)
        fields = edits.apply(skill)
        _checked(skill).save(update_fields=fields)


def why_skills_stay(campaign: Campaign, before: Iterable[Skill], after: Iterable[Skill]) -> str:
    """Why the campaign's skills can't change from `before` to `after`; empty when they can."""
    staying = {skill.pk for skill in after if not skill.retired}
    leaving = {skill.pk for skill in before if not skill.retired} - staying
    answers = skills_leaving.send(Skill, campaign=campaign, leaving=leaving, staying=staying)
    return " ".join(reason for _, reason in answers if reason)


def why_skill_stays(campaign: Campaign, skill: Skill) -> str:
    """Say why the skill can't be retired or deleted, or nothing if it can."""
    skills = catalog_of(campaign).active_skills
    return why_skills_stay(campaign, skills, [each for each in skills if each != skill])


def retire_skill(*, by: Member, skill: Skill, retired: bool) -> None:
    with _changing(by) as campaign:
        if retired and (reason := why_skill_stays(campaign, skill)):
            raise Refusal(reason)
        campaign.skills.filter(pk=skill.pk).update(retired=retired)


def delete_skill(*, by: Member, skill: Skill) -> None:
    """Delete a skill. One with a long history is retired first, and stays retired if interrupted."""
    if is_heavy(skill):
        with as_gm(by):
            retire_skill(by=by, skill=skill, retired=True)
            _unlink_weapons(skill)
        lighten(by.campaign, skill)
    with as_gm(by), _changing(by) as campaign:
        if reason := why_skill_stays(campaign, skill):
            raise Refusal(reason)
        skill = _fresh(skill)
        _remove_from_sheets(campaign, "levels", skill.pk)
        _remove_from_sheets(campaign, "offsets", skill.pk)
        _unlink_weapons(skill)
        skill.delete()


def _unlink_weapons(skill: Skill) -> None:
    """Record the skill's name on its weapons, since a weapon with no skill at all suits any attack."""
    Weapon.objects.filter(skill=skill).update(skill=None, lost_skill=skill.name)


def save_group(*, by: Member, old_name: str, name: str, before: set[str], after: set[str]) -> None:
    """Rename a group, or begin one when `old_name` is empty, and move skills in and out.

    `before` and `after` are the ids that were ticked when its form was opened and when it was sent.
    """
    with _changing(by) as campaign:
        groups = catalog_of(campaign).groups
        if old_name not in groups:
            if after == {skill.pk for skill in groups.get(name, [])}:
                return
            if old_name:
                raise Refusal(f"{old_name} has just been renamed or emptied. Open it again from Skills.")
        if taken := match(name, groups.keys() - {old_name}):
            members = ", ".join(skill.name for skill in groups[taken])
            raise Refusal(f"There is already a group called {taken}, with {members}.", "name")
        if old_name:
            campaign.skills.filter(group=old_name, pk__in=before - after).update(group="")
            campaign.skills.filter(group=old_name).update(group=name)
        campaign.skills.filter(pk__in=after - before).update(group=name)


@contextmanager
def _changing(by: Member) -> Iterator[Campaign]:
    with writing(by.campaign):
        by.campaign.refresh_from_db(fields=["catalog_stamp"])
        yield by.campaign
        catalog_changed(by.campaign)
        report_change(by)


def _fresh(row: AttributeOrSkill) -> AttributeOrSkill:
    if fresh := type(row).objects.filter(pk=row.pk).first():
        return fresh
    raise Refusal(f"{row.name} has just been deleted.")


def _checked(skill: Skill) -> Skill:
    _check_name(skill)
    if skill.secondary_id == skill.primary_id:
        raise Refusal("Pick a different attribute from the primary one, or none.", "secondary_id")
    wanted = {skill.primary_id, skill.secondary_id} - {None}
    if Attribute.objects.filter(campaign_id=skill.campaign_id, pk__in=wanted).count() != len(wanted):
        raise Refusal("That attribute has just been deleted.")
    return skill


def _check_name(row: Attribute | Skill) -> None:
    """Refuse a name that is taken.

    An attribute and a skill can't have the same name, since both are column headings in a spreadsheet.
    """
    for model, reason in (
        (Attribute, "There is already an attribute called {}."),
        (Skill, "There is already a skill called {}."),
    ):
        others = model._default_manager.filter(campaign_id=row.campaign_id).exclude(pk=row.pk)
        require_unused(row.name, others.values_list("name", flat=True), reason)


def _remove_from_sheets(campaign: Campaign, numbers: str, key: str) -> None:
    """Take a key out of every sheet's scores, levels or offsets, without loading the sheets."""
    if connection.vendor == "sqlite":
        rest = Func(F(numbers), Value(f'$."{key}"'), function="json_remove", output_field=JSONField())
    else:
        rest = Func(F(numbers), Value(key), function="jsonb_delete", output_field=JSONField())
    campaign.characters.filter(**{f"{numbers}__has_key": key}).update(**{numbers: rest})
