from campaigns.models import Campaign
from campaigns.models.people import new_token
from campaigns.support.writing import writing
from rolls.log.live import drop, nudge, topics


def replace_link(*, campaign: Campaign, old_token: str) -> None:
    """Make a new link for the screen.

    Nothing happens unless `old_token` is still the current token, so a double tap makes one link.
    """
    with writing(campaign):
        if Campaign.objects.filter(pk=campaign.pk, screen_token=old_token).update(screen_token=new_token()):
            drop(campaign.pk)


def revoke_link(*, campaign: Campaign) -> None:
    with writing(campaign):
        Campaign.objects.filter(pk=campaign.pk).update(screen_token="", screen_shows_invite=False)
        drop(campaign.pk)


def show_join_code(*, campaign: Campaign, shown: bool) -> None:
    with writing(campaign):
        Campaign.objects.filter(pk=campaign.pk).update(screen_shows_invite=shown)
        nudge(campaign.pk, topics.BOARD)
