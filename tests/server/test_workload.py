import pytest
from django.urls import reverse

from campaigns.workload import Workload, workload_at

QUICK = Workload(0)


@pytest.mark.parametrize(
    ("name", "arguments", "workload"),
    [
        ("roll", ["1", "2", "3"], QUICK),
        ("roll", ["history", "import", "delete"], QUICK),
        ("table", ["1"], QUICK),
        ("history", ["1"], Workload.SLOW),
        ("delete_character", ["1", "2"], Workload.SLOW),
        ("sign_in", [], Workload.SLOW),
        ("import_table", ["1"], Workload.SLOW | Workload.UPLOADS),
        ("import_campaign", [], Workload.SLOW | Workload.UPLOADS | Workload.ONE_AT_A_TIME),
    ],
)
def test_an_address_has_the_marks_of_its_view(name, arguments, workload):
    assert workload_at(reverse(name, args=arguments)) == workload


def test_an_address_with_no_view_takes_no_upload():
    assert workload_at("/nowhere/import/") == QUICK
