"""The authentication backend. Every session stores its dotted path: moving it would sign everyone out."""

from django.contrib.auth.backends import ModelBackend
from django.db.models import QuerySet

from campaigns.support.compiled import compiled

from .models import User

BACKEND = "campaigns.backend.Accounts"


class Accounts(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        """Find the user as Django does, but with a compiled query, since every request runs it."""
        return next(filter(self.user_can_authenticate, _user(user_id)), None)


@compiled
def _user(user_id: int) -> QuerySet[User]:
    return User.objects.filter(pk=user_id)
