"""Making and copying campaigns."""

from accounts.models import GM
from combat.models import Campaign
from combat.rules.rulesets import PRESETS


def create_campaign(owner: GM, name: str, preset: str = "pathfinder") -> Campaign:
    if preset not in PRESETS:
        raise ValueError(f"There is no rule set “{preset}”. Choose from {', '.join(PRESETS)}.")
    return Campaign.objects.create(owner=owner, name=name, rules={"preset": preset, "house": {}})
