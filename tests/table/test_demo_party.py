"""The demo's party, as its GM first sees it."""

import re

from campaigns.models import Campaign
from rolls.demo import create_demo
from tests.moves import text


def test_nobody_in_the_demo_is_over_the_points_guide(db, client):
    client.post(dict(create_demo())["Demo GM"])
    for campaign in Campaign.objects.all():
        page = text(client.get(campaign.get_absolute_url()))
        assert "Improve the party" in page
        assert re.findall(r"\d+ (?:point|level)s? over", page) == []
