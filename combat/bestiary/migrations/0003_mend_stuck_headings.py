import hashlib
import json

from django.apps.registry import Apps
from django.db import migrations

from ._stuck_headings import mended


def mend_creatures(apps: Apps, schema_editor: object) -> None:
    creatures = apps.get_model("bestiary", "Creature").objects
    for key, stored in creatures.values_list("pk", "sheet").iterator():
        if (sheet := mended(stored)) != stored:
            said = json.dumps({**sheet, "source": None}, sort_keys=True)
            fingerprint = hashlib.sha256(said.encode()).hexdigest()[:24]
            creatures.filter(pk=key).update(sheet=sheet, fingerprint=fingerprint)


class Migration(migrations.Migration):
    dependencies = [("bestiary", "0002_rule_entries")]

    operations = [migrations.RunPython(mend_creatures, migrations.RunPython.noop)]
