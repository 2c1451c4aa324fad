"""GMs, and the secrets that stand in for their passwords."""

from datetime import timedelta
from typing import Any, ClassVar, Self

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone

from accounts.secrets import digest, make_token


class GMManager(UserManager["GM"]):
    def get_by_natural_key(self, username: str | None) -> "GM":
        # Phones capitalise the first letter of whatever is typed.
        return self.get(username__iexact=username)


class GM(AbstractUser):
    """Someone who runs games. Players have no account."""

    objects: ClassVar[GMManager] = GMManager()

    class Meta:
        verbose_name = "GM"
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="one_gm_a_name",
                violation_error_message="Another GM already has that name.",
            )
        ]


class Secret(models.Model):
    """A token that is shown once, when it is issued, and known by its digest afterwards."""

    gm = models.ForeignKey(GM, models.CASCADE, related_name="%(class)ss")
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True

    @classmethod
    def issue(cls, gm: GM, **fields: Any) -> str:
        token = make_token()
        cls._default_manager.create(gm=gm, digest=digest(token), **fields)
        return token


class ApiToken(Secret):
    name = models.CharField(max_length=100)

    def __str__(self) -> str:
        return self.name


class OneTimeLink(Secret):
    lifetime: ClassVar[timedelta]
    url_name: ClassVar[str]

    class Meta:
        abstract = True

    @classmethod
    def issue_path(cls, gm: GM) -> str:
        cls._default_manager.filter(created__lte=timezone.now() - cls.lifetime).delete()
        return reverse(cls.url_name, args=[cls.issue(gm)])

    @classmethod
    def unexpired(cls) -> models.QuerySet[Self]:
        return cls._default_manager.filter(
            created__gt=timezone.now() - cls.lifetime, gm__is_active=True
        )

    @classmethod
    def find(cls, token: str) -> Self | None:
        return cls.unexpired().select_related("gm").filter(digest=digest(token)).first()

    def spend(self) -> bool:
        """Uses the link up. Of two requests that race for it, only one gets True."""
        deleted, _ = self.delete()
        return deleted > 0


class SignInLink(OneTimeLink):
    lifetime = timedelta(hours=1)
    url_name = "sign_in_link"

    def __str__(self) -> str:
        return f"Sign-in link for {self.gm}"


class Invitation(OneTimeLink):
    """Lets one more person make themselves a GM. `gm` is who invited them."""

    lifetime = timedelta(days=7)
    url_name = "invitation"

    def __str__(self) -> str:
        return f"Invitation from {self.gm}"


class Attempt(models.Model):
    """One try at something throttled. Kept in the database so that all processes count together."""

    key = models.CharField(max_length=64, db_index=True)
    expires = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Attempt that counts until {self.expires}"


class Submission(models.Model):
    """A form that has just been carried out, and where it led. See `double_submit`."""

    key = models.CharField(max_length=64, unique=True)
    location = models.TextField()
    expires = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Submission that led to {self.location}"


def gm_for_token(token: str) -> GM | None:
    """The GM that an API token belongs to: one indexed read, and no write."""
    return GM.objects.filter(apitokens__digest=digest(token), is_active=True).first()
