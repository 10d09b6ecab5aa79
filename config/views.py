from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok", "text/plain")


@require_safe
@cache_control(max_age=24 * 3600)
def manifest(request: HttpRequest) -> HttpResponse:
    app = {
        "name": "Tableside",
        "start_url": "/",
        # An iPhone gives a standalone app its own cookies, which would cost a player their seat.
        "display": "minimal-ui",
        "theme_color": "#2a1d15",
        "background_color": "#2a1d15",
        "icons": [
            {"src": static("img/icon.svg"), "sizes": "any", "type": "image/svg+xml"},
            {"src": static("img/icon.png"), "sizes": "192x192", "type": "image/png", "purpose": "maskable"},
        ],
    }
    return JsonResponse(app, content_type="application/manifest+json")
