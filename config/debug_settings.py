"""The settings of `config.develop`. Debug pages show code and secrets, so `tableside` never uses these."""

from .settings import *  # noqa: F403

DEBUG = True
