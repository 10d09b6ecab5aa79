from config.settings import *  # noqa: F403
from config.settings import env

CHANNEL_LAYERS = {
    "default": {
        "BACKEND": "channels_redis.core.RedisChannelLayer",
        "CONFIG": {
            # With a timeout, idle consumers lose their sockets.
            "hosts": [{"address": env.str("REDIS_URL"), "socket_timeout": None}],
            # A process's consumers share one queue, which by default drops messages past 100.
            "capacity": 10_000,
        },
    }
}
