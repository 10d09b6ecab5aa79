from django.utils import timezone
from django.utils.text import slugify

from campaigns.models import Campaign


def file_name(campaign: Campaign, ending: str) -> str:
    return f"{slugify(campaign.name, allow_unicode=True) or 'campaign'}-{timezone.localdate()}{ending}"
