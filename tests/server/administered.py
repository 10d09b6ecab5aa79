"""A PostgreSQL database as an administrator might hand it out."""

import os
from contextlib import contextmanager
from urllib.parse import urlsplit

import psycopg

from tests.real_server import POSTGRESQL, administer

OWN_SCHEMA = "CREATE SCHEMA AUTHORIZATION {role}"
EXTENSION = "CREATE EXTENSION pg_buffercache"
OTHER_TABLE = "CREATE TABLE public.members_of_the_club AS SELECT 'Ana' AS name"


@contextmanager
def plain_roles_database(*statements):
    """Give the URL of a new database, owned by a role with no powers. The administrator ran `statements`."""
    role, parts = f"tableside_scratch_{os.urandom(6).hex()}", urlsplit(POSTGRESQL)
    administer(f"CREATE ROLE {role} LOGIN PASSWORD '{role}'")
    administer(f"CREATE DATABASE {role} OWNER {role}")
    try:
        with psycopg.connect(POSTGRESQL, dbname=role, autocommit=True) as connection:
            for statement in statements:
                connection.execute(statement.format(role=role))
        yield parts._replace(
            netloc=f"{role}:{role}@{parts.netloc.rpartition('@')[2]}", path=f"/{role}"
        ).geturl()
    finally:
        administer(f"DROP DATABASE {role} WITH (FORCE)")
        administer(f"DROP ROLE {role}")
