"""Beginning a campaign, and changing it as a whole."""

from django.db import transaction
from msgspec.structs import asdict

from ..catalog import catalog_changed
from ..models import Attribute, Campaign, Member, Skill, User


@transaction.atomic
def create_campaign(*, user: User, name: str, ruleset: str, gm_name: str) -> Member:
    """A campaign with its ruleset's starter attributes and skills. Returns the GM's seat."""
    campaign = Campaign.objects.create(name=name, ruleset=ruleset)
    _stock(campaign)
    return Member.objects.create(campaign=campaign, user=user, name=gm_name, is_gm=True)


def _stock(campaign: Campaign) -> None:
    attributes: dict[str | None, Attribute] = {
        row.name: Attribute(campaign=campaign, position=position, **asdict(row))
        for position, row in enumerate(campaign.starter.attributes)
    }
    Attribute.objects.bulk_create(attributes.values())
    Skill.objects.bulk_create(
        Skill(
            campaign=campaign,
            **asdict(row) | {"primary": attributes[row.primary], "secondary": attributes.get(row.secondary)},
        )
        for row in campaign.starter.skills
    )
    catalog_changed(campaign)
