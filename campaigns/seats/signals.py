"""How `rolls` hears of requests for seats."""

from django.dispatch import Signal

# A request was made or closed, so the GMs' pages redraw. Players get no update. Send inside `writing`.
#   campaign_id
seat_requests_changed = Signal()
