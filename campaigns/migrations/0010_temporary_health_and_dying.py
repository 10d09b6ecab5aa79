import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0009_skills_that_are_saves"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="attacks_a_turn",
            field=models.PositiveSmallIntegerField(
                default=1,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(9),
                ],
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="death_failures",
            field=models.PositiveSmallIntegerField(
                default=0,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(3),
                ],
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="death_successes",
            field=models.PositiveSmallIntegerField(
                default=0,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(3),
                ],
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="temporary_health",
            field=models.PositiveSmallIntegerField(
                default=0,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(9999),
                ],
            ),
        ),
        migrations.AlterField(
            model_name="character",
            name="mark",
            field=models.CharField(
                blank=True,
                choices=[
                    ("up", "Up"),
                    ("down", "Down"),
                    ("dying", "Dying"),
                    ("stable", "Stable"),
                    ("dead", "Dead"),
                ],
                default="",
                max_length=6,
            ),
        ),
    ]
