"""Real nginx with TLS, set up by the configuration in the docs."""

import os
import re
import shlex
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.web.server import listens, wait_until

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
with_nginx = pytest.mark.skipif(not NGINX and not os.environ.get("CI"), reason="needs nginx")
DOCS = Path(__file__).parents[2] / "docs" / "hosting.md"
PUBLIC = "https://cards.example.org"


def documented(language):
    return re.search(f"```{language}\n(.*?)```", DOCS.read_text("utf-8"), re.DOTALL)[1]


def documented_options(public):
    """Those of the systemd unit."""
    command = re.search("ExecStart=.* serve (.*)", documented("ini"))[1]
    return shlex.split(command.replace(PUBLIC, public))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


def make_certificate(folder):
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes"]
    names = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
    files = ["-keyout", "privkey.pem", "-out", "fullchain.pem"]
    command = ["openssl", "req", "-x509", *key, *names, *files]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)


@contextmanager
def nginx(folder, server, settings=""):
    """Gives its port. Only the ports and the certificate's folder differ from the docs."""
    make_certificate(folder)
    port, site = free_port(), documented("nginx")
    for old, new in (
        ("listen 443", f"listen 127.0.0.1:{port}"),
        ("/etc/letsencrypt/live/cards.example.org", str(folder)),
        ("http://127.0.0.1:8383;", f"{server.url}; {settings}"),
    ):
        assert old in site
        site = site.replace(old, new)
    temporary = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid nginx.pid; events {{}}
        http {{
            access_log access.log; {" ".join(f"{each}_temp_path {each};" for each in temporary)}
            {site}
        }}""")
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
        try:
            wait_until(lambda: proxy.poll() is None and listens("127.0.0.1", port))
            yield port
        finally:
            proxy.kill()
