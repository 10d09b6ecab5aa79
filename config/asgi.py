from django.utils.module_loading import import_string

from . import wsgi

# Imported once Django is set up, since the gateway's streams use models.
application = import_string("config.gateway.app.Gateway")(wsgi.application)
