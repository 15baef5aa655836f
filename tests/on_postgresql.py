"""The tests that `make test-postgres` runs: those for which the kind of database can matter.

A single test elsewhere joins them with `@pytest.mark.postgresql`.
"""

PATHS = (
    "tests/services",  # every write, its lock, and bulk inserts
    "tests/reports",  # sums, orders and searches in SQL
    "tests/exchange/test_backup.py",  # snapshots
    "tests/released/test_kept.py",  # what a release stored
    # JSON, whose keys PostgreSQL reorders
    "tests/exchange/test_round_trips.py::test_a_restored_backup_exports_the_same_again",
    "tests/exchange/test_pages.py",  # an upload's characters, some of which PostgreSQL refuses
    "tests/views",  # raw SQL, and the same characters and numbers out of range in forms
    "tests/serving/test_backup.py::test_a_backup_taken_during_play_is_whole_and_private",
    "tests/serving/test_crashes.py",  # races between processes
    "tests/serving/test_events.py",  # a connection outside Django's requests
    "tests/serving/test_every_route.py",  # bad input at every address
    "tests/serving/test_postgresql.py",  # migrations, restarts and dumps
    "tests/serving/test_saving_cost.py",
    "tests/serving/test_serve.py::test_several_workers_serve_streams_and_stop_together",
    "tests/serving/test_verify.py",
    "tests/browser/test_storage.py",  # a database that refuses writes
)
# Long runs of the same queries that their neighbours make.
EXCEPT = (
    "tests/reports/test_past.py::test_the_pages_equal_a_fresh_count_after",
    "tests/services/test_any_evening.py",
    "tests/services/test_new_lines.py::test_a_game_stops_at_500_lines",
)
