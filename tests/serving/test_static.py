import re

from tests.client import Client
from tests.server import Server


def test_static_files_are_named_by_content_compressed_and_kept_for_ever(server):
    with Client(server) as client:
        address = re.search(r"/static/games/app\.\w{12}\.css", client.get("/nowhere/").text)[0]
        reply = client.get(address)
    assert (reply.status, reply.headers["Content-Encoding"]) == (200, "gzip")
    assert "immutable" in reply.headers["Cache-Control"]


def test_scripts_import_each_other_by_those_names(server):
    collected = server.data / "static" / "games"
    scripts = [path for path in collected.rglob("*.js") if re.search(r"\.\w{12}\.js$", path.name)]
    imports = r"""(?:from|import)\s*\(?["'](\.[^"']+)["']"""
    imported = [name for path in scripts for name in re.findall(imports, path.read_text())]
    assert imported
    assert [name for name in imported if not re.search(r"\.\w{12}\.js$", name)] == []


def test_a_manifest_that_a_crash_cut_short_does_not_stop_the_next_start(tmp_path):
    (tmp_path / "data" / "static").mkdir(parents=True)
    (tmp_path / "data" / "static" / "staticfiles.json").write_text('{"paths": {"ga')
    with Server(tmp_path) as server, Client(server) as client:
        assert "There is no such page" in client.get("/nowhere/").text
