"""How `rolls` hears of changes without `campaigns` importing it. Send inside `writing`."""

from django.dispatch import Signal

# Sheets, skills or the roster changed, so open tables redraw.
#   campaign
#   character: the one whose sheet changed; None when it is about the whole campaign
#   by: the Member who did it, or None
#   changes: lines for the log, such as "Climb 2 → 3"; empty when there is nothing to log
sheet_changed = Signal()

# Someone lost or changed their access, so the campaign's open streams must be authorised again.
#   campaign_id
access_changed = Signal()
