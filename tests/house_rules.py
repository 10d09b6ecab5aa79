from campaigns.models import Campaign


def play_with(group, **house_rules):
    """Put these house rules in place of the campaign's."""
    Campaign.objects.filter(pk=group.campaign.pk).update(house_rules=house_rules)
    group.campaign.refresh_from_db()
    return group
