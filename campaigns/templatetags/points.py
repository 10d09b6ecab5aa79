"""The marks that the GM sees beside a party member's name."""

from django import template
from django.template.defaultfilters import pluralize
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from campaigns.models import Character, Member
from campaigns.sheets.points import points_of

register = template.Library()


@register.simple_tag
def sheet_marks(member: Member, character: Character) -> SafeString:
    """Tell the GM that a sheet is blank, is over the guide, or has grants to spend."""
    if not member.is_gm or character.is_npc or character.retired:
        return SafeString()
    points = points_of(member.campaign, character)
    counts = (
        ("tag-gold", points.attributes.over, "point", "over"),
        ("tag-gold", points.skills.over, "level", "over"),
        ("tag-good", character.points_unspent, "point", "to spend"),
        ("tag-good", character.levels_unspent, "level", "to spend"),
    )
    marks = [("tag-bad", "Blank sheet")] if points.is_blank else []
    marks += [(tone, f"{count} {noun}{pluralize(count)} {how}") for tone, count, noun, how in counts if count]
    return format_html_join(" ", '<span class="tag {}">{}</span>', marks)
