from django import template

from campaigns.models import new_id

from .. import wording

register = template.Library()
register.filter("signed", wording.signed)
register.filter("percent", wording.percent)
register.filter("listed", wording.listed)
register.simple_tag(new_id, name="one_time_key")
