"""docs/hosting.md lists the environment variables that these settings read."""

from datetime import timedelta
from pathlib import Path

from csp.constants import NONE, SELF
from django.utils.crypto import salted_hmac

from . import addresses, data_folder, environment
from .environment import env
from .storage import swap

BASE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = data_folder.open_folder()
swap.finish(DATA_DIR)
SECRET_KEY = environment.secret_key() or data_folder.secret_key(DATA_DIR)
DEBUG = False

_host = env.str("TABLESIDE_HOST", "127.0.0.1")
_port = environment.whole_number("TABLESIDE_PORT", 8000, low=0, high=65535)
_public = addresses.public_url(env.str("TABLESIDE_PUBLIC_URL", ""))
PUBLIC_URL = _public.geturl()
# The Dockerfile sets this.
IN_CONTAINER = bool(env.str("TABLESIDE_IN_CONTAINER", ""))
if IN_CONTAINER:
    addresses.require_outside_address(_public)
# Docker can make all phones seem to have one address. With HTTPS, the proxy forwards their real ones.
BEHIND_GATEWAY = IN_CONTAINER and _public.scheme == "http"
# Links and QR codes start with SHARE_URL, or else with one of the machine's addresses and LAN_PORT.
# With neither, only this machine can connect.
SHARE_URL = PUBLIC_URL or addresses.fixed_url(_host, _port)
LAN_PORT = _port if _host in addresses.EVERYWHERE and not PUBLIC_URL else None

TRUSTED_PROXIES = environment.trusted_proxies() if PUBLIC_URL else []
_other_hosts = environment.items("TABLESIDE_EXTRA_HOSTS")
if PUBLIC_URL:
    _other_hosts.append(_public.netloc.removesuffix(f":{_public.port}"))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
ALLOWED_HOSTS = addresses.allowed_hosts(_host, _other_hosts)

if _public.scheme == "https":
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = _public.netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 30 * 24 * 3600
    # These ask for HSTS on subdomains, and for preloading. Other sites may live there, on plain HTTP.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
else:
    # Over plain HTTP, browsers ignore this header and complain about it.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

# Paths can hold sign-in tokens, so a Referer names the origin alone.
SECURE_REFERRER_POLICY = "strict-origin"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
CSRF_FAILURE_VIEW = "config.errors.csrf_failure"
# See `config.cookies`. The key goes wherever the sign-ins go: into backups, and to each server on a database.
_cookie_prefix = "tableside-" + salted_hmac("cookies", "", SECRET_KEY, algorithm="sha256").hexdigest()[:8]
SESSION_COOKIE_NAME = f"{_cookie_prefix}-session"
CSRF_COOKIE_NAME = f"{_cookie_prefix}-csrf"
MESSAGE_COOKIE_NAME = f"{_cookie_prefix}-messages"
KNOWN_BROWSER_COOKIE_NAME = f"{_cookie_prefix}-known"
MESSAGE_STORAGE = "config.cookies.Messages"
# The longest that browsers keep a cookie. `config.sessions` renews it.
SESSION_COOKIE_AGE = 400 * 24 * 3600
SESSION_ENGINE = "config.sessions"
# For each member, counting every move at the table.
ROLLS_PER_MINUTE = environment.whole_number("TABLESIDE_ROLLS_PER_MINUTE", 240, low=1, high=1_000_000_000)
# A sheet has a field for every skill.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000
DATA_UPLOAD_MAX_NUMBER_FILES = 5
FILE_UPLOAD_PERMISSIONS = 0o600

WSGI_APPLICATION = "config.wsgi.application"
ROOT_URLCONF = "config.urls"

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "bootstrap",
    "crispy_forms",
    "crispy_bootstrap5",
    "django_htmx",
    "django_filters",
    "template_partials.apps.SimpleAppConfig",
    "axes",
    "campaigns",
    "rolls",
    "config",
]

MIDDLEWARE = [
    "config.middleware.CompressPages",
    "config.proxies.stop_endless_redirects",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "csp.middleware.CSPMiddleware",
    "config.middleware.forbid_caching",
    "config.middleware.storable_text",
    "config.middleware.viewer_time_zone",
    "config.sessions.SlidingSessions",
    "django.middleware.common.CommonMiddleware",
    "config.cookies.carry_csrf_secret_over",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "axes.middleware.AxesMiddleware",
]

_loaders = ["config.template_loader.Loader", "django.template.loaders.app_directories.Loader"]
_cached_loaders = [("django.template.loaders.cached.Loader", _loaders)]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "OPTIONS": {
            "loaders": [("template_partials.loader.Loader", _cached_loaders)],
            "builtins": ["template_partials.templatetags.partials"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

if _database := environment.postgresql():
    _database["CONN_HEALTH_CHECKS"] = True
    _database["OPTIONS"] = {"connect_timeout": 5, "tcp_user_timeout": 15_000} | _database.get("OPTIONS", {})
else:
    _database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": data_folder.private_file(DATA_DIR / data_folder.DATABASE),
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # Without fullfsync, macOS leaves a commit in the drive's cache.
            "init_command": "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
DATABASES = {"default": _database | {"CONN_MAX_AGE": None}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "campaigns.User"
LOGIN_URL = "/sign-in/"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "campaigns.backend.Accounts"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword", "UserAttributeSimilarity")
]
# Wrong passwords lock one username at one address: neither the rest of the table nor the GM elsewhere.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "campaigns.accounts.known_browsers.lockout_address"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_CALLABLE = "campaigns.accounts.views.locked_out"

STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {"staticfiles": {"BACKEND": "config.static_storage.Storage"}}

# Sheets read a weapon's formula with the rules' parser, which `campaigns` may not import.
DAMAGE_READER = "rolls.rules.notation.damage.read_damage"

CRISPY_ALLOWED_TEMPLATE_PACKS = CRISPY_TEMPLATE_PACK = "bootstrap5"

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"hiding_tokens": {"()": "config.logs.HidingTokens", "format": "%(asctime)s %(message)s"}},
    "handlers": {"terminal": {"class": "logging.StreamHandler", "formatter": "hiding_tokens"}},
    "root": {"handlers": ["terminal"], "level": "WARNING"},
    "loggers": {"django": {"level": "WARNING"}, "django.request": {"level": "ERROR"}},
}
