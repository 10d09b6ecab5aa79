from typing import Any

from campaigns.models import Member
from campaigns.support.writing import writing
from rolls.log.entries import post_news
from rolls.log.live import nudge, topics
from rolls.models import Kind
from rolls.play.visit import Visit


def stop_offering_primer(member: Member) -> None:
    if member.is_newcomer:
        with writing(member.campaign):
            Member.objects.filter(pk=member.pk).update(is_newcomer=False)


def set_house_rules(*, visit: Visit, house_rules: dict[str, Any], changes: list[str]) -> None:
    with writing(visit.campaign):
        visit.campaign.house_rules = house_rules
        visit.campaign.save(update_fields=["house_rules"])
        post_news(visit.member, Kind.TABLE, "House rules changed", text="\n".join(changes))
        nudge(visit.campaign.pk, topics.BOARD)
        nudge(visit.campaign.pk, topics.SHEET)
