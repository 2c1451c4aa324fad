"""Making and copying campaigns."""

from django.contrib.auth.base_user import AbstractBaseUser

from combat.models import Campaign
from combat.rules.rulesets import PRESETS


def create_campaign(owner: AbstractBaseUser, name: str, preset: str = "pathfinder") -> Campaign:
    if preset not in PRESETS:
        raise ValueError(f"There is no rule set “{preset}”. Choose from {', '.join(PRESETS)}.")
    return Campaign.objects.create(
        owner_id=owner.pk, name=name, rules={"preset": preset, "house": {}}
    )
