"""A campaign and the people at its table."""

import uuid

from django.conf import settings
from django.db import models


class HealthShown(models.TextChoices):
    NOTHING = "nothing", "Nothing, until it drops"
    WORD = "word", "A word, such as “wounded”"
    BAR = "bar", "A bar without numbers"
    NUMBERS = "numbers", "Its hit points"


class Campaign(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="campaigns")
    name = models.CharField(max_length=200)
    rules = models.JSONField()
    health_shown = models.CharField(max_length=10, choices=HealthShown, default=HealthShown.WORD)
    turn_seconds = models.PositiveSmallIntegerField(null=True, blank=True)
    presets = models.JSONField(default=list, blank=True)
    joining_locked = models.BooleanField(default=False)
    archived = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


class Player(models.Model):
    """A seat at the table, held by a phone. Players have no account."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="players")

    def __str__(self) -> str:
        return str(self.id)


class Character(models.Model):
    """A member of the party."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="party")
    player = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="characters"
    )
    name = models.CharField(max_length=200)
    sheet = models.JSONField()
    # What outlasts a fight. Only `play` writes it; null is a character in perfect health.
    vitals = models.JSONField(null=True, blank=True)
    absent = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return self.name
