import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('combat', '0007_mend_stuck_headings'),
    ]

    operations = [
        migrations.AddField(
            model_name='campaign',
            name='summons',
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name='character',
            name='master',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='companions', to='combat.character'),
        ),
    ]
