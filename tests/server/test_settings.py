"""A setting that can't work is refused at the start, by its name."""

import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured

from campaigns.support import throttle
from config import environment

pytestmark = pytest.mark.filterwarnings("ignore:'config.settings' found in sys.modules")

PUBLIC = {"TABLESIDE_PUBLIC_URL": "https://dice.example.org"}


@pytest.fixture
def settings_with(monkeypatch):
    def load(**env):
        for name, value in {"DATABASE_URL": "", **env}.items():
            monkeypatch.setenv(name, value)
        return runpy.run_module("config.settings")

    return load


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("TABLESIDE_ROLLS_PER_MINUTE", text) for text in ("0", "-5", "many", "2.5", "9" * 400)),
        ("TABLESIDE_PORT", "tcp://10.0.0.1:80"),
        ("TABLESIDE_SECRET_KEY", "$s3cret"),
        *(("FORWARDED_ALLOW_IPS", text) for text in ("caddy", "10.0.0.1/8", "10.0.0.1:443", "::1,*")),
        ("DATABASE_URL", "tableside:s3cret@127.0.0.1/dice"),
        ("DATABASE_URL", "//tableside:s3cret@127.0.0.1/dice"),
        ("DATABASE_URL", "postgres://tableside:s3cret/1@127.0.0.1/dice"),
        ("DATABASE_URL", "postgres://tableside:s3cret@127.0.0.1:port/dice"),
        ("DATABASE_URL", "postgres://tableside:s3cret@127.0.0.1"),
    ],
    ids=lambda text: text[:50],
)
def test_a_bad_value_is_refused_by_name_without_showing_a_secret(settings_with, recwarn, name, value):
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        settings_with(**PUBLIC, **{name: value})
    assert "s3cret" not in str([refusal.value, *(warning.message for warning in recwarn)])


@pytest.mark.parametrize("host", ["http://laptop.test", "laptop.test:8000", "my laptop", "my_laptop"])
def test_a_host_that_no_request_could_match_is_refused(settings_with, host):
    with pytest.raises(ImproperlyConfigured, match=f"{host} can't be a host name"):
        settings_with(TABLESIDE_EXTRA_HOSTS=host)


@pytest.mark.parametrize("url", ["https://dice example.org", "https://gm@dice.example.org"])
def test_a_public_url_that_no_request_could_match_is_refused(settings_with, url):
    with pytest.raises(ImproperlyConfigured, match="can't be a host name"):
        settings_with(TABLESIDE_PUBLIC_URL=url)


def test_postgresql_without_its_driver_says_how_to_add_it(settings_with, monkeypatch):
    monkeypatch.setattr(environment, "find_spec", lambda name: None)
    with pytest.raises(ImproperlyConfigured, match="--extra postgres"):
        settings_with(DATABASE_URL="postgres://127.0.0.1/dice")


def test_spaces_and_empty_values_mean_what_they_seem_to(settings_with):
    found = settings_with(
        **PUBLIC,
        TABLESIDE_ROLLS_PER_MINUTE="",
        TABLESIDE_EXTRA_HOSTS="One.test, two.test., fd00::7, [fd00::8],",
        FORWARDED_ALLOW_IPS="10.0.0.0/8, ::1",
        DATABASE_URL="postgresql://tableside:a%2Fb%23@127.0.0.1/dice",
    )
    assert found["ROLLS_PER_MINUTE"] == 240
    assert {"one.test", "two.test", "[fd00::7]", "[fd00::8]"} <= set(found["ALLOWED_HOSTS"][:])
    assert found["TRUSTED_PROXIES"] == ["10.0.0.0/8", "::1"]
    assert found["DATABASES"]["default"]["PASSWORD"] == "a/b#"


@pytest.mark.parametrize(("limit", "allowed"), [("1", [True, False]), ("1000000000", [True, True])])
def test_the_lowest_and_highest_limits_on_rolls_work(settings_with, limit, allowed):
    per_minute = settings_with(TABLESIDE_ROLLS_PER_MINUTE=limit)["ROLLS_PER_MINUTE"]
    assert [throttle.allow("table", "ana", per_minute) for _ in allowed] == allowed
