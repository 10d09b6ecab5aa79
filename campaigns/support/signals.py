"""How `rolls` hears of changes without `campaigns` importing it."""

from django.dispatch import Signal

# Sheets, skills or the roster changed, so open table pages redraw. Send inside `writing`.
#   campaign
#   character: the character whose sheet changed, or None if the change concerns the whole campaign
#   others: further NPCs that changed along with `character`
#   by: the Member who made the change, or None
#   changes: lines for the log, such as "Climb 2 → 3"
#   deed: what `by` did to the character, such as "picked". Without `changes` or `deed`, nothing is logged.
#   shows: whether the character's opponents in a fight can see the change
sheet_changed = Signal()

# A character was retired, brought back or deleted. Send inside `writing`, after the change.
#   campaign_id, character_id
cast_changed = Signal()

# A character was retired or brought back. Send inside `writing`, after the change.
#   character
#   by: the Member who made the change, or None
retirement_changed = Signal()

# Characters were saved with a new full health. Send inside `writing`.
#   before: each character's former full health, by id
#   by: the Member who made the change, or None
full_health_changed = Signal()

# A counter of a character was given another name. Send inside `writing`.
#   character
#   before, after: the counter's names
counter_renamed = Signal()

# A character was duplicated. Send inside `writing`.
#   original, copy
duplicated = Signal()

# Skills are about to be retired or deleted. Each receiver returns why they must stay, or else "".
#   campaign
#   leaving: the ids of those skills
#   staying: the ids of the skills that would be in play afterwards
skills_leaving = Signal()

# A GM is asked whether to delete a character, skill or attribute. Each receiver returns a sentence about
# anything that refers to the row without a foreign key, or else "".
#   campaign, row
listing_losses = Signal()

# A ready character is given back. Each receiver returns whether the character has any part in the campaign
# beyond having been made.
#   character
asking_if_used = Signal()

# Someone lost or changed their access, so open streams must be authorised again. Send inside `writing`.
#   campaign_id
access_changed = Signal()

# A campaign that nobody can open is being deleted. Sent outside any transaction, so that receivers can
# first empty their large tables with `deletion.purge_in_batches`.
#   campaign
discarding = Signal()
