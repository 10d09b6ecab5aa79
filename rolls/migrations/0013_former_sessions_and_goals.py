import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import campaigns.models.base


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0006_notes_descriptions_and_scenes"),
        ("rolls", "0012_earlier_postings"),
    ]

    operations = [
        migrations.CreateModel(
            name="FormerGoal",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=campaigns.models.base.new_id,
                        editable=False,
                        max_length=16,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("through", models.PositiveBigIntegerField()),
                (
                    "mode",
                    models.CharField(
                        choices=[("successes", "Successes"), ("levels", "Success levels")], max_length=10
                    ),
                ),
                ("goal", models.PositiveSmallIntegerField()),
                ("max_failures", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("setbacks", models.BooleanField(default=False)),
                ("hidden_target", models.BooleanField(default=False)),
                (
                    "challenge",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rolls.challenge"
                    ),
                ),
            ],
            options={
                "verbose_name": "earlier goal of a challenge",
                "verbose_name_plural": "earlier goals of challenges",
                "constraints": [
                    models.UniqueConstraint(fields=("challenge", "through"), name="one_goal_at_a_time")
                ],
            },
        ),
        migrations.CreateModel(
            name="FormerSession",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=campaigns.models.base.new_id,
                        editable=False,
                        max_length=16,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("number", models.PositiveIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_sessions",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "merged_into",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="rolls.playsession",
                    ),
                ),
            ],
            options={
                "verbose_name": "merged or deleted session",
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "number"), name="former_session_numbers")
                ],
            },
        ),
    ]
