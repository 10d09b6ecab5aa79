"""How `rolls` hears of requests for seats."""

from django.dispatch import Signal

# A request came or went, so the GMs' tables redraw. Players hear nothing. Send inside `writing`.
#   campaign_id
seat_requests_changed = Signal()
