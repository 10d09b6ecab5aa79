import subprocess
import sys

import pytest
from django.conf import settings


def run_format(*arguments):
    command = [sys.executable, settings.BASE_DIR / ".ci/format", *arguments]
    return subprocess.run(command, cwd=settings.BASE_DIR, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("name", "source"),
    [("a.html", "<div>\n<p>A</p>\n</div>\n"), ("a.css", "a { color: red; margin: 0; }\n")],
)
def test_the_check_fails_until_a_file_is_formatted(tmp_path, name, source):
    file = tmp_path / name
    file.write_text(source)
    assert run_format("--check", file).returncode == 1
    assert file.read_text() == source
    assert run_format(file).returncode == 0
    assert run_format("--check", file).returncode == 0


def test_the_check_fails_on_a_long_line(tmp_path):
    (tmp_path / "a.css").write_text(f"/* {'a' * 115} */\n")
    checked = run_format("--check", tmp_path)
    assert checked.returncode == 1
    assert "a.css:1: 121 columns" in checked.stderr
