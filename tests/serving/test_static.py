import json
import re
import shutil
import subprocess
from functools import partial

import pytest
from django.core.files.storage import FileSystemStorage

from scorepad.server.scripts import joined
from scorepad.server.static import HashedFiles, bare_styles
from tests.client import Client
from tests.server import Server


def test_static_files_are_named_by_content_compressed_and_kept_for_ever(server):
    with Client(server) as client:
        address = re.search(r"/static/games/app\.\w{12}\.css", client.get("/nowhere/").text)[0]
        reply = client.get(address)
    assert (reply.status, reply.headers["Content-Encoding"]) == (200, "gzip")
    assert "immutable" in reply.headers["Cache-Control"]


def test_a_script_needs_no_other_before_it_runs_and_names_later_ones_by_content(server):
    collected = server.data / "static"
    names = json.loads((collected / "staticfiles.json").read_text())["paths"]
    ours = [hashed for name, hashed in names.items() if re.fullmatch(r"games/.+\.js", name)]
    text = "".join((collected / name).read_text() for name in ours)
    assert "addEventListener" in text
    assert re.findall(r"^import .*", text, re.MULTILINE) == []
    later = re.findall(r"""\bimport\(["'](\.[^"']+)""", text)
    assert [name for name in later if not re.search(r"\.\w{12}\.js$", name)] == []


SCRIPTS = {
    "a/deck.js": """\
// The cards.
console.log("shuffled");
/**
 * @import { Gone } from "./gone.js"
 */
export const deck = [];
export async function later() {
  return (await import("./rare/bids.js")).bid;
}
""",
    "a/deal.js": """\
import {
  deck as cards,
} from "./deck.js";
export function deal(card) {
  cards.push(`${card} // kept`);
}
""",
    "a/rare/bids.js": """\
import { deck } from "../deck.js";
export const bid = await Promise.resolve(deck.length);
""",
    "a/site.js": 'import { deal } from "./deal.js";\ndeal("ace");\n',
    "b/names.js": 'import { deck } from "../a/deck.js";\nexport const top = () => deck[0];\n',
    "b/table.js": """\
import { top } from "./names.js";
import "../a/deal.js";
import * as pack from "../a/deck.js";
console.log(top(), await pack.later());
""",
}


@pytest.mark.skipif(not shutil.which("node"), reason="This needs Node.")
@pytest.mark.parametrize(
    "prepare", [dict, partial(joined, first="a/site.js")], ids=["as written", "joined"]
)
def test_joined_scripts_run_as_the_modules_do_and_share_them(tmp_path, prepare):
    page = 'await import("./a/site.js");\nawait import("./b/table.js");\n'
    page += 'console.log((await import("./a/deck.js")).deck.length);\n'
    files = prepare(SCRIPTS) | {"page.js": page, "package.json": '{"type": "module"}'}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    done = subprocess.run(["node", tmp_path / "page.js"], capture_output=True, text=True)
    assert done.stdout == "shuffled\nace // kept 1\n1\n", done.stderr


def test_what_the_first_script_holds_is_not_sent_again():
    scripts = joined(SCRIPTS, first="a/site.js")
    assert [name for name, text in scripts.items() if "shuffled" in text] == ["a/site.js"]


@pytest.mark.parametrize("line", ["export let n = 1;", "export default 1;", "const n = await 1;"])
def test_what_would_not_mean_the_same_when_joined_is_refused(line):
    with pytest.raises(ValueError, match=f"deck.js .+ {line}"):
        joined({"deck.js": f"{line}\n", "site.js": 'import "./deck.js";\n'}, first="site.js")


def test_scripts_are_joined_and_hashed_with_the_paths_and_line_ends_of_windows(tmp_path):
    sources = {
        "games\\site.js": 'import { n } from "./page.js";\r\nimport("./rare.js");\r\n',
        "games\\page.js": "// A comment\r\nexport const n = 7;\r\n",
        "games\\rare.js": "",
    }
    for name, text in sources.items():
        (tmp_path / name).write_bytes(text.encode())
    found, collected = FileSystemStorage(tmp_path), HashedFiles(tmp_path / "static", "/static/")
    (tmp_path / "static" / "games").mkdir(parents=True)
    for name in sources:
        shutil.copy(tmp_path / name, tmp_path / "static" / name.replace("\\", "/"))
    list(collected.post_process({name: (found, name) for name in sources}))
    site = (tmp_path / "static" / collected.stored_name("games/site.js")).read_text()
    assert ("const n = 7;" in site, "comment" in site) == (True, False)
    assert 'import("./rare.d41d8cd98f00.js")' in site  # the MD5 of nothing


def test_a_manifest_that_a_crash_cut_short_does_not_stop_the_next_start(tmp_path):
    (tmp_path / "data" / "static").mkdir(parents=True)
    (tmp_path / "data" / "static" / "staticfiles.json").write_text('{"paths": {"ga')
    with Server(tmp_path) as server, Client(server) as client:
        assert "There is no such page" in client.get("/nowhere/").text


def test_styles_lose_their_comments_and_keep_the_spaces_that_mean_something():
    written = """/* Two
   lines. */
.a,
.b
  :is(.c) {
  font:
    1rem
    serif; /* A reason. */
  content: " · ";
}
"""
    assert bare_styles(written) == '.a,.b :is(.c){font: 1rem serif;content:" · "}'
