import pytest

from evalgap.analytics.store import open_database
from tests.support.clickhouse import ClickHouse, on_server

# Each of these would change an answer, or lose a write, if it were let through.
AWKWARD = (
    "session_timezone=Pacific/Kiritimati",
    "async_insert=1",
    "wait_for_async_insert=0",
    "join_use_nulls=1",
    "data_type_default_nullable=1",
    "output_format_json_quote_64bit_integers=1",
    "output_format_json_quote_64bit_floats=1",
    "aggregate_functions_null_for_empty=1",
)


@pytest.fixture(scope="session")
def front(tmp_path_factory):
    users = ("--user=owner:0wner-secret", "--user=writer:wr1ter-secret", "--rows-only=writer")
    defaults = [f"--default={each}" for each in AWKWARD]
    with ClickHouse(tmp_path_factory.mktemp("front"), *users, *defaults) as running:
        yield running


@pytest.fixture(scope="session")
def new_database(front, tmp_path_factory):
    def settings(**clickhouse):
        owner = {"username": "owner", "password": "0wner-secret"}
        return on_server(front.url, tmp_path_factory.mktemp("data"), **owner | clickhouse)

    return settings


@pytest.fixture(scope="session")
def server_settings(new_database):
    return new_database()


@pytest.fixture(scope="session")
def server_db(server_settings):
    with open_database(server_settings) as db:
        db.execute("SELECT 1")
        yield db
