"""tested-versions.txt, which CI and the Dockerfile install, agrees with pyproject.toml."""

import re
import tomllib
from itertools import chain

from django.conf import settings
from packaging.requirements import Requirement

from tests.server.container import listed_versions

PYPROJECT = tomllib.loads((settings.BASE_DIR / "pyproject.toml").read_text())
GROUPS = PYPROJECT["project"]["optional-dependencies"] | PYPROJECT["dependency-groups"]
REQUIRED = [Requirement(text) for text in chain(PYPROJECT["project"]["dependencies"], *GROUPS.values())]


def test_every_requirement_has_a_tested_version_that_it_allows():
    listed = listed_versions()
    for required in REQUIRED:
        versions = [version for name, version in listed if name == required.name]
        assert versions, f"{required.name} is missing. Run .ci/renew-versions."
        assert all(map(required.specifier.contains, versions)), f"Run .ci/renew-versions for {required}."


def test_the_list_holds_only_exact_versions_and_names_no_host():
    _, *lines = (settings.BASE_DIR / "tested-versions.txt").read_text().splitlines()
    assert [line for line in lines if not re.fullmatch(r"[\w-]+==[\w.]+( ; [^/@:]+)?", line)] == []


def test_everything_but_the_time_zones_is_capped():
    everything = [*REQUIRED, *map(Requirement, PYPROJECT["build-system"]["requires"])]
    assert [each.name for each in everything if "<" not in str(each.specifier)] == ["tzdata"]
