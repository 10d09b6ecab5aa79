from itertools import groupby

import pytest

from benchmarks.seed.years import campaign_with
from rolls.models import ROLL_KINDS, Entry


@pytest.mark.django_db(transaction=True)
def test_copied_evenings_make_a_log_like_a_played_one():
    campaign_with(600)
    entries = list(Entry.objects.order_by("created").select_related("call", "redraws"))
    assert [entry.number for entry in entries] == list(range(1, len(entries) + 1))
    assert sum(entry.kind in ROLL_KINDS for entry in entries) == 600
    assert len([session for session, _ in groupby(entry.session_id for entry in entries) if session]) == 3
    assert {entry.audience for entry in entries} == {"everyone", "private", "gm"}
    assert len({entry.call_id for entry in entries if entry.call}) == 3 * 12
    assert {entry.redraws.session_id == entry.session_id for entry in entries if entry.redraws} == {True}
