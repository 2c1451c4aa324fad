"""Each GM's own creatures. `library` is the only module that writes them."""

import uuid

from django.conf import settings
from django.db import models

from combat.bestiary.sheet import MAX_NAME


class Bestiary(models.Model):
    owner = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    # Replaced with every change, which tells each process that its search index is stale.
    revision = models.UUIDField(default=uuid.uuid4)
    # The licence that came with the reference creatures.
    licence = models.TextField(blank=True)

    class Meta:
        verbose_name_plural = "bestiaries"

    def __str__(self) -> str:
        return f"Bestiary of {self.owner}"


class Creature(models.Model):
    bestiary = models.ForeignKey(Bestiary, models.CASCADE, related_name="creatures", db_index=False)
    # What fights call it. It survives edits, and an export to another server.
    reference = models.CharField(max_length=64)
    # A hash of the present sheet, by which an import knows what it has seen before.
    fingerprint = models.CharField(max_length=64)
    # Copied from the sheet, so that lists need not load it.
    name = models.CharField(max_length=MAX_NAME)
    cr = models.CharField(max_length=4, blank=True)
    type = models.CharField(max_length=MAX_NAME, blank=True)
    size = models.CharField(max_length=10, blank=True)
    source = models.CharField(max_length=MAX_NAME, blank=True)
    hp = models.PositiveIntegerField(null=True)
    ac = models.IntegerField(null=True)
    sheet = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["bestiary", "reference"], name="reference_used_once")
        ]
        indexes = [models.Index(fields=["bestiary", "fingerprint"])]

    def __str__(self) -> str:
        return self.name


class RuleEntry(models.Model):
    """A spell, a feat or a universal monster rule. `rulebook` writes and reads these."""

    bestiary = models.ForeignKey(Bestiary, models.CASCADE, related_name="rules", db_index=False)
    kind = models.CharField(max_length=10)
    key = models.CharField(max_length=MAX_NAME)
    # Copied from the details, so that lists need not load them.
    name = models.CharField(max_length=MAX_NAME)
    summary = models.TextField(blank=True)
    levels = models.TextField(blank=True)  # "|cleric:2|wizard:3"
    details = models.JSONField()

    class Meta:
        verbose_name_plural = "rule entries"
        constraints = [
            models.UniqueConstraint(fields=["bestiary", "kind", "key"], name="rule_named_once")
        ]

    def __str__(self) -> str:
        return self.name


class Preview(models.Model):
    """What was read from a GM's files, waiting for them to keep it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    packed = models.BinaryField()

    def __str__(self) -> str:
        return str(self.id)
