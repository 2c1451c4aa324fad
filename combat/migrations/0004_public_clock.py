"""Players' screens get a version, a turn and a timer of their own."""

from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('combat', '0003_party_as_last_seen'),
    ]

    operations = [
        migrations.AddField(
            model_name='encounter',
            name='public_clock',
            field=models.JSONField(default=list),
        ),
    ]
