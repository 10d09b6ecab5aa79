from django.conf import settings

from tests.both_databases import ON_BOTH_DATABASES


def test_no_test_for_postgresql_has_been_moved_or_renamed():
    for entry in ON_BOTH_DATABASES:
        path, _, test = entry.partition("::")
        assert (settings.BASE_DIR / path).exists(), entry
        assert not test or f"def {test}(" in (settings.BASE_DIR / path).read_text(), entry
