"""Where the data lies by default. If a new platformdirs moves it, every campaign seems to be gone."""

import pytest
from platformdirs import macos, unix, windows

from config import data_folder


@pytest.mark.parametrize(
    ("system", "env", "place"),
    [
        (unix.Unix, {}, ".local/share/tableside"),
        (unix.Unix, {"XDG_DATA_HOME": "elsewhere"}, "elsewhere/tableside"),
        (macos.MacOS, {}, "Library/Application Support/tableside"),
        (macos.MacOS, {"XDG_DATA_HOME": "elsewhere"}, "elsewhere/tableside"),
        (windows.Windows, {}, "CSIDL_LOCAL_APPDATA/tableside/tableside"),
    ],
)
def test_the_default_folder_is_where_earlier_releases_had_it(system, env, place, monkeypatch, tmp_path):
    monkeypatch.setattr("platformdirs.PlatformDirs", system)
    monkeypatch.setattr(windows, "get_win_folder", lambda name: str(tmp_path / name))
    monkeypatch.delenv("TABLESIDE_DATA_DIR")
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    for name, folder in {"HOME": "", **env}.items():
        monkeypatch.setenv(name, str(tmp_path / folder))
    assert data_folder.open_folder() == tmp_path / place
