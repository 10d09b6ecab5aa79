from config.settings import *  # noqa: F403
from config.settings import env

CHANNEL_LAYERS = {
    "default": {
        "BACKEND": "channels_redis.core.RedisChannelLayer",
        # With a timeout, idle consumers lose their sockets.
        "CONFIG": {"hosts": [{"address": env.str("REDIS_URL"), "socket_timeout": None}]},
    }
}
