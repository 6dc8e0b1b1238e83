import shutil
import traceback
from pathlib import Path

import pytest
from sqlalchemy import make_url

from bot import env_file
from bot.db.urls import database_url
from bot.errors import SetupError
from bot.settings import NAMES, Settings, load_settings

EXAMPLE = Path(__file__).parents[2] / ".env.example"
SECRET = "hunter2"


@pytest.fixture
def load(tmp_path):
    def load(text="", encoding="utf-8", **environ):
        (tmp_path / ".env").write_bytes(text.encode(encoding))
        return load_settings(environ, tmp_path)

    return load


def test_the_defaults(tmp_path):
    defaults = Settings(None, "sqlite+aiosqlite:///data/holecard.db", None, None, None, "127.0.0.1", "INFO")
    assert load_settings({}, tmp_path) == defaults


def test_the_example_names_every_setting_and_gives_the_defaults(tmp_path):
    shutil.copy(EXAMPLE, tmp_path / ".env")
    assert load_settings({}, tmp_path) == Settings()
    assert all(f"\n{name}=" in EXAMPLE.read_text() for name in NAMES)


def test_every_setting_is_read(load):
    values = ["abc", "postgres://db/chips", "4", "1-2", "9100", "[::1]", "debug", "/mnt/safe", "ON", "80", "yes"]
    expected = Settings(
        "abc", "postgresql+asyncpg://db/chips", 4, (1, 2), 9100, "::1", "DEBUG", True, Path("/mnt/safe"), True, 80, True
    )
    assert load(**dict(zip(NAMES, values, strict=True))) == expected


def test_the_file_is_looked_for_in_the_working_folder(tmp_path, monkeypatch):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=abc")
    monkeypatch.chdir(tmp_path)
    assert load_settings({}).token == "abc"


@pytest.mark.parametrize(("value", "token"), [("environ", "environ"), ("", "file"), (' "" ', "file")])
def test_the_environment_wins_unless_it_is_empty(load, value, token):
    assert load("DISCORD_TOKEN=file", DISCORD_TOKEN=value).token == token


@pytest.mark.parametrize("value", [" a.b ", '"a.b"', "Bot a.b", "'Bot a.b'", 'bot "a.b"', "a.b\r\n"])
def test_a_token_loses_its_wrapping(load, value):
    assert load(DISCORD_TOKEN=value).token == "a.b"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_the_file_may_be_saved_any_way(load, encoding, line_end):
    settings = load(f"DISCORD_TOKEN=“a.b”{line_end}DATABASE_URL=sqlite:///café.db{line_end}", encoding)
    assert (settings.token, make_url(settings.database_url).database) == ("a.b", "café.db")


def test_a_code_page_is_refused_only_where_it_would_garble_a_value(load):
    assert load("# Michał\nDISCORD_TOKEN=a.b\n", "cp1250").token == "a.b"
    with pytest.raises(SetupError, match=r"Line 2 .* as UTF-8"):
        load("DISCORD_TOKEN=a.b\nHOLECARD_BACKUP_DIR=C:\\Users\\Michał\\kopie\n", "cp1250")


@pytest.mark.parametrize(
    "text",
    [
        *[f"DISCORD_TOKEN={value}" for value in ['"a.b"', "'a.b'", "‘a.b’", "a.b # mine", '"a.b" # "mine"']],
        *[f"{prefix}DISCORD_TOKEN=a.b" for prefix in ["export ", "set ", "$env:", "\N{ZERO WIDTH SPACE}"]],
        "  discord_token = a.b  ",
        "DISCORD_TOKEN＝a.b",
        "DISCORD_TOKEN=old\nDISCORD_TOKEN=a.b\n# DISCORD_TOKEN=older",
        "DISCORD_TOKEN=a.b\nDISCORD_TOKEN=\nDISCORD_TOKEN= # paste it here",
        'OTHER="unclosed\nDISCORD_TOKEN=a.b\nDISCORD_TOKEN_OLD: "x',
    ],
)
def test_a_line_may_be_typed_any_way(load, text):
    assert load(text).token == "a.b"


@pytest.mark.parametrize("quote", ["", '"', "'"])
@pytest.mark.parametrize(
    "url", [r"sqlite+aiosqlite:///C:\temp\new bot.db", "postgresql+asyncpg://u:${HOME}$a#1＝@db/x"]
)
def test_values_are_taken_literally(load, url, quote):
    assert make_url(load(f"DATABASE_URL={quote}{url}{quote}").database_url) == make_url(url)


@pytest.mark.parametrize("rest", [f" {SECRET}", f": {SECRET}", f'="{SECRET}', f'= "{SECRET}" more'])
def test_a_malformed_line_is_reported_without_its_value(load, rest):
    with pytest.raises(SetupError, match=r"Line 2 of .*DISCORD_TOKEN=value") as failure:
        load(f"# settings\nDISCORD_TOKEN{rest}")
    assert SECRET not in str(failure.value)


def test_an_unreadable_file_is_reported(tmp_path):
    (tmp_path / ".env").mkdir()
    with pytest.raises(SetupError, match=r"\.env must be a file"):
        load_settings({}, tmp_path)


def test_a_file_in_two_encodings_is_reported(tmp_path):
    (tmp_path / ".env").write_bytes(EXAMPLE.read_bytes() + "DISCORD_TOKEN=a.b".encode("utf-16-le"))
    with pytest.raises(SetupError, match="save it again as UTF-8"):
        load_settings({}, tmp_path)


def test_notepads_file_ending_is_pointed_out(tmp_path):
    (tmp_path / ".env.txt").write_text("DISCORD_TOKEN=a.b")
    with pytest.raises(SetupError, match=r"Rename .*\.env\.txt to \.env"):
        load_settings({}, tmp_path)


def test_secrets_stay_out_of_the_repr(load):
    assert SECRET not in repr(load(DISCORD_TOKEN=SECRET, DATABASE_URL=f"postgres://u:{SECRET}@db/x"))


@pytest.mark.parametrize("text", ["0,1,2", "0 1 2", "0-2", "[0, 1, 2]", "2, 0 - 1, 1,"])
def test_shard_ids(load, text):
    assert load(HOLECARD_SHARD_COUNT="3", HOLECARD_SHARD_IDS=text).shard_ids == (0, 1, 2)


def test_shard_ids_need_the_count(load):
    with pytest.raises(SetupError, match="HOLECARD_SHARD_IDS needs HOLECARD_SHARD_COUNT"):
        load(HOLECARD_SHARD_IDS="0")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("HOLECARD_SHARD_COUNT", value) for value in ["0", "4097", "two", "1.5"]],
        *[("HOLECARD_SHARD_IDS", value) for value in ["4", "-1", "2-1", "0-999999999", "[]", "first"]],
        *[("HOLECARD_METRICS_PORT", value) for value in ["0", "65536", "http"]],
        *[("HOLECARD_METRICS_HOST", value) for value in ["localhost:9100", "http://localhost"]],
        ("HOLECARD_LOG_LEVEL", "loud"),
        ("DATABASE_URL", "holecard.db"),
    ],
)
def test_a_bad_setting_is_named_with_what_is_wanted(load, name, value):
    with pytest.raises(SetupError, match=f"^{name} must "):
        load(**{"HOLECARD_SHARD_COUNT": "4", name: value})


@pytest.mark.parametrize(
    ("text", "url"),
    [
        ("sqlite:///a.db", "sqlite+aiosqlite:///a.db"),
        ("SQLite+pysqlite:////var/a.db", "sqlite+aiosqlite:////var/a.db"),
        ("sqlite:///~/a.db", f"sqlite+aiosqlite:///{Path.home()}/a.db"),
        ("postgres://u:p%40@db:5432/x", "postgresql+asyncpg://u:p%40@db:5432/x"),
        ("postgresql+psycopg2://u@[::1]/x", "postgresql+asyncpg://u@[::1]/x"),
        ("postgresql://u:?sslmode=@db/x?sslmode=require", "postgresql+asyncpg://u:?sslmode=@db/x?ssl=require"),
        ("postgresql:///x?host=/run/postgresql", "postgresql+asyncpg:///x?host=/run/postgresql"),
    ],
)
def test_a_database_url_gets_our_driver(text, url):
    assert make_url(database_url(text)) == make_url(database_url(url)) == make_url(url)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"mysql://u:{SECRET}@db/x", "SQLite or PostgreSQL"),
        *[(f"sqlite://{place}", "memory") for place in ["", "/", "/:memory:", "/file:a?mode=memory&uri=true"]],
        ("sqlite://data/a.db", "three slashes"),
        (f"postgres://u:{SECRET}/x", "must look like"),
        (f"postgres://u:p@{SECRET}@db/x", "%40"),
        (f"postgres://u:{SECRET}@db:99999/x", "must look like"),
        (f"postgres://u:{SECRET}@db/x?channel_binding=require", "only these options"),
    ],
)
def test_a_bad_database_url_is_refused_without_its_password(text, cause):
    with pytest.raises(SetupError, match=f"^The URL .*{cause}") as failure:
        database_url(text, "The URL")
    assert SECRET not in "".join(traceback.format_exception(failure.value))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("old", ["", "DISCORD_TOKEN=\r\n", "set discord_token=old\r\n"])
def test_saving_a_token_keeps_the_rest_and_shuts_others_out(tmp_path, old, encoding):
    file = tmp_path / ".env"
    file.write_bytes(f"# 메모\r\nOTHER='a b'\r\nDATABASE_URL=sqlite:///a.db\r\n{old}".encode(encoding))
    env_file.save(file, "DISCORD_TOKEN", "a.b")
    assert file.read_text("utf-8") == "# 메모\nOTHER='a b'\nDATABASE_URL=sqlite:///a.db\nDISCORD_TOKEN=a.b\n"
    assert file.stat().st_mode & 0o077 == 0
