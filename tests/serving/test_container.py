"""The Dockerfile and the Compose file, as far as they can be tried without a container."""

import os
import re
import shlex
import shutil
import subprocess
import sys

from tests.client import Client
from tests.server import ROOT, Server

DOCKERFILE, COMPOSE = ((ROOT / name).read_text() for name in ("Dockerfile", "compose.yaml"))


def test_what_the_image_is_given_installs_and_serves_under_the_compose_settings(
    tmp_path, monkeypatch
):
    (source := tmp_path / "source").mkdir()
    for name in re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE):
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    install = shlex.split(re.search(r"^RUN (pip .+)", DOCKERFILE, re.MULTILINE)[1])
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed"]
    target = tmp_path / "installed"
    command = [sys.executable, "-m", *install, *offline, f"--target={target}"]
    subprocess.run(command, cwd=source, check=True, capture_output=True)

    program, *arguments = re.findall(r'"(\w+)"', re.search(r"^CMD .+", DOCKERFILE, re.MULTILINE)[0])
    server = Server(
        tmp_path,
        PYTHONPATH=os.fspath(target),
        SCOREPAD_URL="https://scores.example.org",
        SCOREPAD_INVITE="",
        SCOREPAD_PROXIES=re.search("SCOREPAD_PROXIES: (.+)", COMPOSE)[1],
    )
    server.command[1:3] = [target / "bin" / program, *arguments]
    monkeypatch.chdir(tmp_path)
    with server, Client(server, {"Host": "scores.example.org"}) as client:
        assert "Abundance" in client.get("/rules/whist/").text
