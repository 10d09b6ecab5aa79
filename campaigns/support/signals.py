"""How `rolls` hears of changes without `campaigns` importing it."""

from django.dispatch import Signal

# Sheets, skills or the roster changed, so open tables redraw. Send inside `writing`.
#   campaign
#   character: the one whose sheet changed; None when it is about the whole campaign
#   others: further NPCs that changed with it
#   by: the Member who did it, or None
#   changes: lines for the log, such as "Climb 2 → 3"
#   deed: in their place, what `by` did to the character, such as "picked". With neither, nothing is logged.
#   shows: False if whoever faces the character in a fight can see no difference
sheet_changed = Signal()

# A character was retired, brought back or deleted. Send inside `writing`, after the change.
#   campaign_id, character_id
cast_changed = Signal()

# A character was duplicated. Send inside `writing`.
#   original, copy
duplicated = Signal()

# Skills are about to be retired or deleted. Each receiver returns why they must stay, or else "".
#   campaign
#   leaving: the ids of those skills
#   staying: the ids of all that would be in play afterwards
skills_leaving = Signal()

# A GM is asked whether to delete a character, skill or attribute. Each receiver returns a line on what
# else would lose the row although no foreign key links them, or else "".
#   campaign, row
listing_losses = Signal()

# Someone lost or changed their access, so open streams must be authorised again. Send inside `writing`.
#   campaign_id
access_changed = Signal()

# A campaign that nobody can open is being deleted. Sent outside any transaction, so that rows which may be
# many can go first, by `deletion.purge_in_batches`.
#   campaign
discarding = Signal()
