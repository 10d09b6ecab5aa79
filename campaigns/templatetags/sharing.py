"""The tags that `campaigns/support/_share.html` draws a link with."""

from django.template import Library

from campaigns.support.sharing import address_choices, qr_code, share_url

register = Library()
register.simple_tag(share_url)
register.simple_tag(qr_code)
register.simple_tag(address_choices)
