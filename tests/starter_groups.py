"""A GM and two players without characters, in a campaign just begun from a starter or preset."""

from campaigns.manage.services import create_campaign
from campaigns.models import User, new_id
from tests.group import Person

# The ruleset and the preset of each way to begin a campaign.
STARTS = {
    "2d8": ("2d8", ""),
    "d20": ("d20", ""),
    "fifth-edition": ("d20", "fifth-edition"),
    "four-degrees": ("d20", "four-degrees"),
}


class StarterGroup:
    def __init__(self, start):
        ruleset, preset = STARTS[start]
        user = User.objects.create(username=new_id(), can_host=True)
        founder = create_campaign(user=user, name="Saltmarsh", ruleset=ruleset, preset=preset, gm_name="Fay")
        self.campaign = founder.campaign
        self.gm = Person(self.campaign, "Gwen", is_gm=True)
        self.ana = Person(self.campaign, "Ana")
        self.ben = Person(self.campaign, "Ben")
