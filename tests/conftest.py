from hypothesis import settings

# Seeded, and without a deadline, so that a slow machine cannot fail a test.
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.register_profile("long", deadline=None, max_examples=4_000, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--update-fixtures", action="store_true", help="rewrite the results in fixtures/ and docs/")
