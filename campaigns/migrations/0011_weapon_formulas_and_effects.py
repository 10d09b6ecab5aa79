from typing import Any

import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


def write_formulas(apps: Any, schema_editor: Any) -> None:
    weapons = apps.get_model("campaigns", "Weapon").objects.using(schema_editor.connection.alias)
    for count, sides, keep, bonus in set(weapons.values_list("count", "sides", "keep", "bonus")):
        kept = f"kh{keep}" if keep and keep < count else ""
        added = f"{bonus:+}" if bonus else ""
        alike = weapons.filter(count=count, sides=sides, keep=keep, bonus=bonus)
        alike.update(formula=f"{count}d{sides}{kept}{added}")


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0010_temporary_health_and_dying"),
    ]

    operations = [
        migrations.AddField(
            model_name="weapon",
            name="effect",
            field=models.CharField(
                choices=[("attack", "Attacks"), ("save", "Forces a save"), ("heal", "Heals")],
                default="attack",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="weapon",
            name="formula",
            field=models.CharField(blank=True, default="1d6", max_length=500),
        ),
        migrations.AddField(
            model_name="weapon",
            name="save_attribute",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaigns.attribute",
            ),
        ),
        migrations.AddField(
            model_name="weapon",
            name="save_share",
            field=models.CharField(
                choices=[("half", "Half damage"), ("none", "No damage")], default="half", max_length=4
            ),
        ),
        migrations.AddField(
            model_name="weapon",
            name="save_skill",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaigns.skill",
            ),
        ),
        migrations.AddField(
            model_name="weapon",
            name="save_target",
            field=models.PositiveSmallIntegerField(
                default=12,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(199),
                ],
            ),
        ),
        migrations.AddField(
            model_name="weapon",
            name="to_hit",
            field=models.SmallIntegerField(
                default=0,
                validators=[
                    django.core.validators.MinValueValidator(-99),
                    django.core.validators.MaxValueValidator(99),
                ],
            ),
        ),
        migrations.RunPython(write_formulas, migrations.RunPython.noop),
        migrations.RemoveField(
            model_name="weapon",
            name="bonus",
        ),
        migrations.RemoveField(
            model_name="weapon",
            name="count",
        ),
        migrations.RemoveField(
            model_name="weapon",
            name="keep",
        ),
        migrations.RemoveField(
            model_name="weapon",
            name="sides",
        ),
    ]
