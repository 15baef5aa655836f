import logging
import re

import pytest
from django import db

from games.models import Group
from scorepad.logs import WithoutKeys
from tests.client import Client, Stream


def test_each_request_is_logged_with_no_part_of_a_key(server, whist):
    key, before = whist.group.scoring_key, len(server.log)
    with Client(server) as client, Stream(server, whist.base):
        client.get(f"/g/{key}/nowhere/?next={key}")
        client.get(f"/g/{key[:12]}/")
        client.get(f"/{key}")
        client.get(f"/{key.upper()}")
        client.request("POST", whist.url, b"", {"Origin": f"http://{key}.example"})
        client.get(whist.url, {"Host": "elsewhere.example"})
    log = server.log[before:]
    assert re.search(r"INFO 127.0.0.1 GET /g/<key>/nowhere/ 404 \d+ ms", log)
    assert "GET /g/<key>/events 200" in log
    assert key[:12] not in log.lower()


def test_a_traceback_loses_its_keys_and_nothing_else(whist):
    try:
        raise ModuleNotFoundError(f"No such group: {whist.group.watching_key}")
    except ImportError as error:
        record = logging.makeLogRecord({"exc_info": (type(error), error, error.__traceback__)})
    assert WithoutKeys().format(record).endswith("ModuleNotFoundError: No such group: <key>")


def test_a_request_cannot_write_a_line_of_its_own(server):
    before = len(server.log)
    with Client(server) as client:
        client.get("/a%0Ab%1B")
    assert len(server.log[before:].splitlines()) == 1


@pytest.mark.parametrize(
    ("error", "logged"),
    [
        (db.OperationalError("disk is full"), "Storage failed: disk is full"),
        (ZeroDivisionError(), "Internal Server Error: /healthz"),
    ],
)
def test_a_failure_is_logged_once(client, monkeypatch, caplog, error, logged):
    def fail():
        raise error

    monkeypatch.setattr(Group.objects, "exists", fail)
    client.raise_request_exception = False
    client.get("/healthz")
    assert caplog.messages == [logged]
