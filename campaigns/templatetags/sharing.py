"""`{% share_url request path as url %}` and `{% qr_code url %}`."""

from django.template import Library

from ..sharing import qr_code, share_url

register = Library()
register.simple_tag(share_url)
register.simple_tag(qr_code)
