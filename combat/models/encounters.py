"""A fight's current state, and the entries that tell how it got there."""

import uuid

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from combat.models.campaigns import Campaign
from combat.rules.model import limits

MAX_NOTES = 20_000
NOT_UNDER_WAY = ("camp", "setup", "ended")


class Encounter(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    name = models.CharField(max_length=limits.NAME)
    notes = models.TextField(blank=True, max_length=MAX_NOTES)
    # Prepared encounters are listed by this, the lowest first.
    position = models.PositiveIntegerField(default=0)
    # The XP that was given for it: a `campaigns.experience.Award`.
    award = models.JSONField(null=True, blank=True)
    state = models.BinaryField()
    # The state as it left setup, to run it again.
    prepared = models.BinaryField(null=True)
    version = models.PositiveIntegerField(default=0)
    # The version at which the present turn began.
    turn_began = models.PositiveIntegerField(default=0)
    turn_began_at = models.DateTimeField(default=timezone.now)
    # The same three for the players' screens: see `encounters.public_clock`.
    public_clock = models.JSONField(default=list)
    undos = models.PositiveIntegerField(default=0)
    redos = models.PositiveIntegerField(default=0)
    # The campaign's `party_revision` when the state last agreed with the characters.
    party_revision = models.PositiveIntegerField(default=0)
    # Copied from the state, so that lists need not load it.
    phase = models.CharField(max_length=12)
    round = models.PositiveIntegerField(default=0)
    archived = models.BooleanField(default=False)
    live = models.BooleanField(default=False)
    went_live_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign"], condition=Q(live=True), name="one_live"),
            models.UniqueConstraint(
                fields=["campaign"], condition=Q(phase="camp"), name="one_camp"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("dashboard", args=[self.id])

    @property
    def is_unfinished(self) -> bool:
        return not self.archived and self.phase not in NOT_UNDER_WAY

    @property
    def turn(self) -> str:
        return f"{self.id.hex[:8]}.{self.turn_began}"


class Entry(models.Model):
    """One accepted command and what came of it."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="entries", db_index=False)
    version = models.PositiveIntegerField()
    round = models.PositiveIntegerField()
    sender = models.CharField(max_length=50)
    # Null, unlike "", may repeat under the constraint below.
    key = models.CharField(max_length=255, null=True)  # noqa: DJ001
    command = models.JSONField()
    events = models.JSONField(default=list)
    undone = models.BooleanField(default=False)
    # The state from before this step, or after it while it is undone: see `encounters.snapshots`.
    snapshot = models.BinaryField(null=True)
    # What it did to the party, or once undone, what undoing it did.
    hero_changes = models.JSONField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["encounter", "version"], name="one_entry_a_version"),
            models.UniqueConstraint(fields=["encounter", "key", "sender"], name="key_used_once"),
        ]
        indexes = [
            models.Index(
                fields=["encounter", "undone", "version"],
                condition=Q(snapshot__isnull=False),
                name="steps_to_retrace",
            )
        ]

    def __str__(self) -> str:
        return f"{self.version}: {self.command['type']}"
