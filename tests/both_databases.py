"""The tests that CI runs on PostgreSQL as well as on SQLite, by what a database can affect in them.

Each entry is a folder, a file or a single test under tests/.
"""

REASONS = {
    "locks and races": [
        "calls/test_constraints.py",
        "campaigns/support/test_repeats.py",
        "campaigns/support/test_stale_forms.py",
        "play/test_receipts.py",
        "play/test_sent_again.py",
        "server/test_durability.py",
        "server/test_races.py",
        "server/test_seat_races.py",
        "transfer/test_changed_meanwhile.py",
    ],
    "ordering, counting, JSON and SQL of our own": [
        "campaigns/manage/test_deleting.py",
        "campaigns/skills",
        "campaigns/support/test_compiled.py",
        "fights/test_health.py",
        "journal/test_pages.py::test_one_writers_run_of_saves_pushes_out_only_their_own_versions",
        "journal/test_pages.py::test_the_gms_pages_take_no_room_from_the_tables",
        "log",
        "party/test_away.py::test_a_character_that_nobody_picked_is_away_until_it_rolls_in_the_open",
        "prep/test_scenes.py",
        "prep/test_true_rows.py",
        "sessions",
        "statistics/test_statistics.py",
        "statistics/test_subtotals.py::test_old_rolls_are_not_read_again",
        "transfer/test_inserting.py",
        "transfer/test_round_trip.py",
    ],
    "search": ["history", "journal/test_cards_and_search.py"],
    "text, its case and its limits": [
        "campaigns/accounts",
        "campaigns/seats/test_joining.py",
        "campaigns/spreadsheets/test_namesakes.py",
        "secrets/test_odd_input.py",
        "secrets/test_pasted_text.py",
        "secrets/test_text.py",
        "transfer/test_bad_campaign_files.py::test_any_one_change_is_refused_or_playable",
        "transfer/test_extremes.py",
    ],
    "migrations and backups": [
        "fights/test_former_wounds.py",
        "prep/test_stored_files.py",
        "server/test_backups.py",
        "server/test_daily_backups.py::test_a_day_has_one_backup_which_follows_its_play",
        "server/test_daily_backups.py::test_a_costly_backup_is_put_off_during_play_but_not_by_a_stop",
        "server/test_killed_upgrades.py",
        "server/test_postgresql_backups.py",
        "server/test_postgresql_encoding.py",
        "server/test_stored_installs.py",
    ],
    "LISTEN and NOTIFY": ["server/test_revoking.py", "server/test_streams.py", "server/test_two_servers.py"],
    "every address": [
        "benchmarks/test_seed.py",
        "benchmarks/test_survey.py",
        "secrets/test_every_retry.py",
    ],
}
ON_BOTH_DATABASES = tuple(f"tests/{entry}" for entries in REASONS.values() for entry in entries)
