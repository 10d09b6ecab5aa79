import os

import django
from django.conf import settings
from whitenoise import WhiteNoise

from .handler import Handler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)
application = WhiteNoise(
    Handler(),
    settings.STATIC_ROOT,
    settings.STATIC_URL,
    # Under DEBUG, pages name the files without their hashes.
    max_age=0 if settings.DEBUG else 60,
    immutable_file_test=r"\.[0-9a-f]{12}\.\w+$",
    allow_all_origins=False,
)
