from django.core.asgi import get_asgi_application
from django.utils.module_loading import import_string

from config import collector

_django = get_asgi_application()
application = import_string("benchmarks.baseline.delivery.route")(_django)
collector.collect_less_often()
