import pytest
from django.urls import reverse

from campaigns.support.workload import SEATED, Route, Workload, route_of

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
        ("import_campaign", [], Workload.SLOW | Workload.CAMPAIGN_FILES | Workload.ONE_AT_A_TIME),
    ],
)
def test_an_address_has_the_marks_of_its_view(name, arguments, workload):
    assert route_of(reverse(name, args=arguments)).workload == workload


def test_an_address_with_no_view_takes_no_upload():
    assert route_of("/nowhere/import/") == Route(QUICK)


def test_an_address_names_its_campaign():
    assert [route_of(path).campaign_id for path in ("/c/7/history/", "/sign-in/")] == ["7", ""]


def test_only_a_member_is_reported_as_seated(group):
    requests = [person.get("table").wsgi_request for person in (group.ana, group.outsider)]
    assert [SEATED in request.META for request in requests] == [True, False]
