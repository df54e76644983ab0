import hashlib
import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

COMMIT = "a" * 40
WANTED = ["config.json", "model.safetensors", "vocab.txt"]
UNWANTED = ["pytorch_model.bin", "modeling.py", "2_Dense/model.safetensors"]


class Mirror(BaseHTTPRequestHandler):
    """A hub with one model and no tree listing. Each file holds its own name."""

    def do_GET(self):
        if "/resolve/" in self.path:
            body = self.path.split("/", 5)[-1].encode()
            body += b" " * 21_000_000 * body.startswith(b"model.")
        elif self.path.split("?")[0] == "/api/models/some/model":
            files = [{"rfilename": name} for name in WANTED + UNWANTED]
            body = json.dumps({"id": "some/model", "sha": COMMIT, "siblings": files}).encode()
        else:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.send_header("X-Repo-Commit", COMMIT)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def do_HEAD(self):
        self.do_GET()


@pytest.fixture
def mirror():
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def download(**variables):
    # The hub's client reads its variables on import, so each call needs a process.
    code = "from exonym.neural.models import download; print(download('some/model', None))"
    printed = subprocess.check_output([sys.executable, "-c", code], env=os.environ | variables)
    return Path(printed.decode().strip())


def test_a_mirror_with_no_tree_listing_gives_the_safe_files_which_then_serve_offline(
    mirror, tmp_path, capfd
):
    hub = {"HF_ENDPOINT": mirror, "HF_HOME": str(tmp_path), "HF_HUB_CACHE": str(tmp_path)}
    folder = download(**hub, HF_HUB_OFFLINE="0")
    assert folder.name == COMMIT
    assert "Downloading some/model, model.safetensors: 0 of 21 MB" in capfd.readouterr().err
    assert {path.name: path.read_text().strip() for path in folder.iterdir()} == {
        n: n for n in WANTED
    }
    assert download(**hub, HF_HUB_OFFLINE="1") == folder
