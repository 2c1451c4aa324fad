"""The pictures of a GM's characters and creatures. They are rows, so that backups hold them."""

import uuid

from django.conf import settings
from django.db import models

from combat.bestiary.sheet import MAX_NAME
from combat.models.campaigns import Character

MAX_SUBJECT = MAX_NAME + len("creature:")


class Portrait(models.Model):
    # A new picture is a new row, so a browser can keep what it has fetched for good.
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "+", db_index=False)
    # Whom it shows, as `combat.portraits` words it.
    subject = models.CharField(max_length=MAX_SUBJECT)
    # So that it goes when she does.
    character = models.ForeignKey(Character, models.CASCADE, "+", null=True)
    large = models.BinaryField()
    small = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["owner", "subject"], name="one_portrait_a_subject")
        ]

    def __str__(self) -> str:
        return self.subject
