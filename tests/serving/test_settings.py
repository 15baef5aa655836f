import stat

import pytest

from scorepad import data_folder, environment, hosts
from scorepad.environment import CannotStart
from tests.server import scorepad


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SCOREPAD_PORT", "eighty"),
        ("SCOREPAD_PORT", "65536"),
        ("SCOREPAD_HOST", "127.0.0.1:8000"),
        ("SCOREPAD_DEBUG", "maybe"),
        ("SCOREPAD_URL", "scores.example.org"),
        ("SCOREPAD_PROXIES", "*"),
        ("DATABASE_URL", "mysql://ann:hunter2@localhost/scores"),
        ("DATABASE_URL", "postgres://ann:hunter2@localhost:port/scores"),
        ("DATABASE_URL", "hunter2"),
    ],
)
def test_a_malformed_value_stops_the_start_with_one_line(tmp_path, name, value):
    done = scorepad("links", data=tmp_path / "data", **{name: value})
    [line] = done.stderr.splitlines()
    assert done.returncode == 1
    assert line.startswith(f"{name} must be")
    assert "hunter2" not in line
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("https://Scores.Example.org/", "https://scores.example.org"),
        ("https://scores.example.org:443", "https://scores.example.org"),
        (" http://192.168.1.20:8000 ", "http://192.168.1.20:8000"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://büro.example", "https://xn--bro-hoa.example"),
    ],
)
def test_the_public_address_is_written_as_a_browser_writes_it(monkeypatch, typed, origin):
    monkeypatch.setenv("SCOREPAD_URL", typed)
    assert environment.origin("SCOREPAD_URL") == origin


@pytest.mark.parametrize(
    "typed",
    ["ftp://example.org", "https://", "https://example.org/whist", "https://a b", "http://a:99999"],
)
def test_a_public_address_is_a_scheme_and_a_host(monkeypatch, typed):
    monkeypatch.setenv("SCOREPAD_URL", typed)
    with pytest.raises(CannotStart):
        environment.origin("SCOREPAD_URL")


def shown(tmp_path, *names, **variables):
    code = f"from django.conf import settings as s; print({', '.join(f's.{n}' for n in names)})"
    return scorepad("shell", "-v0", "-c", code, data=tmp_path, **variables).stdout.split()


def test_by_default_phones_can_reach_it_and_debug_is_off(tmp_path):
    names = ("HOST", "PORT", "DEBUG", "CSRF_COOKIE_SECURE", "TIME_ZONE")
    found = shown(tmp_path, *names, SCOREPAD_HOST="", TZ="America/Los_Angeles")
    assert found == ["0.0.0.0", "8000", "False", "False", "America/Los_Angeles"]


def test_under_https_only_the_proxy_can_reach_it_and_the_deploy_check_is_clean(tmp_path):
    https = {"SCOREPAD_URL": "https://scores.example.org", "SCOREPAD_HOST": ""}
    assert shown(tmp_path, "HOST", "CSRF_COOKIE_SECURE", **https) == ["127.0.0.1", "True"]
    done = scorepad("check", "--deploy", "--fail-level=WARNING", data=tmp_path, **https)
    assert done.returncode == 0, done.stderr


def test_the_secret_key_is_made_once_and_only_its_owner_can_read_the_data(tmp_path):
    data = tmp_path / "deep" / "data"
    assert scorepad("migrate", data=data).returncode == 0
    key = data_folder.secret_key(data)
    assert len(key) >= 50
    assert shown(data, "SECRET_KEY") == [key]
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in (data, *data.iterdir())}
    assert modes == {"data": 0o700, "scorepad.sqlite3": 0o600, "secret-key": 0o600}


def test_asking_for_help_stores_nothing(tmp_path):
    assert "serve" in scorepad("--help", data=tmp_path / "data").stdout
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8000", 200),
        ("192.168.1.20:8000", 200),
        ("[fe80::1]:8000", 200),
        (f"{hosts.own_names()[2]}.local", 200),
        ("elsewhere.example", 400),
        ("192.168.1.20.elsewhere.example", 400),
        ("localhost.elsewhere.example", 400),
        ("two words", 400),
        ("LocalHost.:8000", 200),
        ("scores.localhost", 200),
        ("notlocalhost", 400),
        ("elsewhere.example@localhost", 400),
        ("*", 400),
    ],
)
def test_it_answers_at_addresses_and_its_own_names_only(client, db, host, status):
    response = client.get("/healthz", headers={"Host": host})
    assert response.status_code == status
    assert ("SCOREPAD_URL" in response.text) == (status == 400)


def test_phones_are_given_the_address_on_the_home_network(monkeypatch, settings):
    def adapter(name, address):
        return hosts.ifaddr.Adapter(name, name, [hosts.ifaddr.IP(address, 24, name)])

    adapters = [
        adapter("lo", "127.0.0.1"),
        adapter("docker0", "172.17.0.1"),
        adapter("eth0", "169.254.3.4"),
        adapter("wlan0", "192.168.1.20"),
    ]
    monkeypatch.setattr(hosts.ifaddr, "get_adapters", lambda: adapters)
    assert hosts.address_for_phones() == "http://192.168.1.20:8000"
    settings.PUBLIC_URL = "https://scores.example.org"
    assert hosts.address_for_phones() == "https://scores.example.org"


def test_keys_stay_out_of_other_sites_and_search_engines(client, db):
    headers = client.get("/nowhere/").headers
    assert headers["Referrer-Policy"] == "same-origin"
    assert headers["X-Robots-Tag"] == "noindex"
