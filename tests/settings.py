"""The product's settings, on a scratch data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["TABLESIDE_DATA_DIR"] = tempfile.mkdtemp(prefix="tableside-test-")
atexit.register(shutil.rmtree, os.environ["TABLESIDE_DATA_DIR"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
# The test client talks to one server, so tests may name these cookies. Real servers have their own names.
CSRF_COOKIE_NAME, MESSAGE_COOKIE_NAME = "csrftoken", "messages"
