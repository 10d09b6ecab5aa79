"""A backup's contents.json, which names its database engine and its applied migrations."""

import msgspec

DAMAGED = "The database in that backup is damaged. Nothing was changed."


class Contents(msgspec.Struct):
    engine: str
    migrations: list[tuple[str, str]]
