"""Beginning a campaign, and changing it as a whole."""

from django.db import transaction
from msgspec.structs import asdict

from campaigns.models import Attribute, Campaign, Member, Skill, User, new_id
from campaigns.models.people import new_token
from campaigns.seats.seniority import is_first_gm
from campaigns.seats.services import vacate_all
from campaigns.skills.catalog import catalog_changed
from campaigns.starters import Preset, presets, starters
from campaigns.support.deletion import discard, discard_abandoned
from campaigns.support.edits import Edits, require_same
from campaigns.support.news import report_access, report_change
from campaigns.support.refusal import Refusal
from campaigns.support.writing import writing

FIRST_GM_ONLY = "Only the campaign's first GM can delete it."


@transaction.atomic
def create_campaign(
    *, user: User, name: str, ruleset: str, gm_name: str, preset: str = "", pk: str = ""
) -> Member:
    """Create a campaign from a preset, or from the ruleset's defaults, and return the GM's seat.

    A retry with the same `pk` returns the seat that the first try made.
    """
    start = presets(ruleset)[preset] if preset else starters()[ruleset]
    values = {"name": name, "ruleset": ruleset}
    defaults = values | {
        "house_rules": dict(start.house_rules),
        "guide_points": start.guide_points,
        "guide_levels": start.guide_levels,
    }
    campaign, is_new = Campaign.objects.get_or_create(pk=pk or new_id(), defaults=defaults)
    if is_new:
        _copy_preset(campaign, start)
        return Member.objects.create(campaign=campaign, user=user, name=gm_name, is_gm=True)
    seat = campaign.members.filter(user=user).first()
    if seat is None:
        raise Refusal("This form has made a campaign already. Reload the page to begin another.")
    require_same(values | {"gm_name": gm_name}, vars(campaign) | {"gm_name": seat.name})
    if campaign.house_rules != start.house_rules:
        raise Refusal(f"Your first try went through: {campaign} is saved, with other house rules than these.")
    return seat


def edit_campaign(*, by: Member, edits: Edits) -> None:
    with writing(by.campaign):
        by.campaign.refresh_from_db()
        by.campaign.save(update_fields=edits.apply(by.campaign))
        report_change(by)


def set_archived(*, by: Member, archived: bool) -> None:
    with writing(by.campaign):
        by.campaign.archived = archived
        by.campaign.save(update_fields=["archived"])
        report_change(by)
        report_access(by.campaign_id)


def delete_campaign(*, by: Member) -> None:
    """Delete the campaign.

    All access ends at once. The rows are then deleted in batches, so that other campaigns can keep playing.
    """
    with writing(by.campaign):
        if not is_first_gm(by):
            raise Refusal(FIRST_GM_ONLY)
        Campaign.objects.filter(pk=by.campaign_id).update(invite_token=new_token(), screen_token="")
        vacate_all(by.campaign)
        report_access(by.campaign_id)
    discard(by.campaign)
    discard_abandoned()


def _copy_preset(campaign: Campaign, start: Preset) -> None:
    attributes: dict[str | None, Attribute] = {
        row.name: Attribute(campaign=campaign, position=position, **asdict(row))
        for position, row in enumerate(start.attributes)
    }
    Attribute.objects.bulk_create(attributes.values())
    Skill.objects.bulk_create(
        Skill(
            campaign=campaign,
            **asdict(row) | {"primary": attributes[row.primary], "secondary": attributes.get(row.secondary)},
        )
        for row in start.skills
    )
    catalog_changed(campaign)
