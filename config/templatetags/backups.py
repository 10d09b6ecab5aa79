from typing import Any

from django import template

from config.storage import daily

register = template.Library()


@register.inclusion_tag("config/_backups.html")
def backup_status() -> dict[str, Any]:
    is_on = daily.minutes_between_checks() > 0
    kept = daily.kept()
    return {
        "is_on": is_on,
        "backup": kept[0] if kept else None,
        "older": kept[1:],
        # Measured now, since a full disk may have had no room for the note of a failure.
        "missing_bytes": is_on and daily.missing_bytes(),
        "has_failed": is_on and daily.has_failed(),
    }
