"""A backup's contents.json, which names its database engine and its applied migrations."""

import msgspec

DAMAGED = "The database in that backup is damaged. Nothing was changed."


class Fingerprints(msgspec.Struct):
    """Hashes of what a daily backup holds. See `config.storage.fingerprints`."""

    play: str
    sign_ins: str


class Contents(msgspec.Struct, omit_defaults=True):
    engine: str
    migrations: list[tuple[str, str]]
    fingerprints: Fingerprints | None = None
