from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_chairs"),
    ]

    operations = [
        migrations.AddField(
            model_name="payment",
            name="skipped_games",
            field=models.JSONField(blank=True, default=list),
        ),
    ]
