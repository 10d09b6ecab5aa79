#!/usr/bin/env python
import os
import sys

from django.core.management import execute_from_command_line

from config import console

if __name__ == "__main__":
    console.escape_unprintable()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    execute_from_command_line(sys.argv)
