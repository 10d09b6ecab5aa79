"""The marks that the GM sees beside a party member's name."""

from dataclasses import replace

from django import template
from django.template.defaultfilters import pluralize
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from campaigns.models import Character, Member
from campaigns.sheets.points import points_of

register = template.Library()


@register.simple_tag
def sheet_marks(member: Member, character: Character) -> SafeString:
    """Tell the GM that a character is away, or that a sheet is blank, over the guide or has grants."""
    if not member.is_gm or character.is_npc or character.retired:
        return SafeString()
    points = points_of(member.campaign, character)
    marks = [("tag-bad", "Blank sheet")] if points.is_blank else []
    if character.is_away:
        marks.insert(0, ("", "Away: not picked" if character.is_in_reserve else "Away tonight"))
    for noun, budget, unspent in (
        ("point", points.attributes, character.points_unspent),
        ("level", points.skills, character.levels_unspent),
    ):
        # Unspent grants count as spent, or the mark would shrink with a grant and grow back as it is spent.
        if over := replace(budget, spent=budget.spent + unspent).over:
            marks.append(("tag-gold", f"{over} {noun}{pluralize(over)} over"))
    if to_spend := character.points_unspent + character.levels_unspent:
        marks.append(("tag-good", f"{to_spend} to spend"))
    return format_html_join(" ", '<span class="tag {}">{}</span>', marks)
