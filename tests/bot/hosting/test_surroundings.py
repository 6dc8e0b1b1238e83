"""What the bot must get right about disks, certificates and containers."""

import os
import re
import subprocess
import sys

import pytest

from bot.disk import put_in_place
from tests.process.host import ROOT


@pytest.mark.skipif(sys.platform != "linux", reason="other systems sync in other ways")
def test_a_file_is_synced_before_it_is_renamed_and_its_folder_after(tmp_path, monkeypatch):
    draft, target, synced = tmp_path / "draft", tmp_path / "target", []
    draft.write_text("chips")
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append((os.fstat(descriptor).st_ino, target.exists())))
    put_in_place(draft, target)
    assert synced == [(target.stat().st_ino, False), (tmp_path.stat().st_ino, True)]


def test_certificates_are_checked_against_the_systems_own_store():
    script = "import atexit, ssl, bot.cli; atexit.register(lambda: print(ssl.SSLContext.__module__)); bot.cli.main()"
    run = subprocess.run([sys.executable, "-c", script, "--version"], cwd=ROOT, capture_output=True, text=True)
    assert run.stdout.splitlines()[-1].startswith("truststore")


def test_dockers_backups_lie_outside_its_volume_and_belong_to_the_bots_user():
    compose, image = (ROOT / "compose.yaml").read_text(), (ROOT / "Dockerfile").read_text()
    folder, user = re.search(r"HOLECARD_BACKUP_DIR: (\S+)", compose)[1], re.search(r"USER (\d+)", image)[1]
    assert re.findall(rf"- (\S+):{folder}\b", compose) == ["./backups", "./backups"]
    assert f'["chown", "--recursive", "{user}", "{folder}"]' in compose
