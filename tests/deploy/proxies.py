"""The committed Caddy and nginx configurations, run on loopback with a throwaway certificate."""

import asyncio
import os
import re
import shutil
import ssl
import subprocess
from contextlib import asynccontextmanager
from http.client import HTTPSConnection

from tests.support.manual import ROOT
from tests.support.needs import need
from tests.support.postgres import free_port
from tests.support.watching import eventually

DEPLOY = ROOT / "deploy"

_CADDYFILE = """{{
    admin off
    default_bind 127.0.0.1
    auto_https disable_redirects
    local_certs
    skip_install_trust
    storage file_system {folder}
}}
import "{committed}"
"""
_NGINX_CONF = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    include site.conf;
}
"""


def _program(name):
    return need(shutil.which(name) or shutil.which(name, path="/usr/sbin"), name)


def _caddy(folder, port, upstreams, root):
    (folder / "Caddyfile").write_text(
        _CADDYFILE.format(folder=folder, committed=DEPLOY / "Caddyfile")
    )
    variables = {
        "SOLIRACER_DOMAIN": f"localhost:{port}",
        "SOLIRACER_PATH": root,
        "SOLIRACER_UPSTREAMS": " ".join(upstreams),
    }
    variables |= dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))
    command = (_program("caddy"), "run", "--config", "Caddyfile")
    return command, variables, folder / "pki/authorities/local/root.crt"


def make_certificate(folder):
    key = ("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes")
    name = ("-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost")
    files = ("-keyout", "privkey.pem", "-out", "fullchain.pem")
    command = (_program("openssl"), "req", "-x509", *key, *name, *files)
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "fullchain.pem"


def _nginx(folder, port, upstreams, root):
    site = (DEPLOY / "nginx.conf").read_text()
    for pattern, own in {
        r"server 127.0.0.1:8765(.*)": "".join(rf"server {upstream}\1" for upstream in upstreams),
        r"/etc/letsencrypt/live/cards.example.org": str(folder),
        r"cards.example.org": "localhost",
        r"location (= )?/": rf"location \1{root}/",
        r"listen \[::\].*": "",
        r"listen 80": f"listen 127.0.0.1:{free_port()}",
        r"listen 443": f"listen 127.0.0.1:{port}",
    }.items():
        site, count = re.subn(pattern, own, site)
        assert count, pattern
    assert set(re.findall(r"listen ([^:;]*)", site)) == {"127.0.0.1"}
    (folder / "site.conf").write_text(site)
    (folder / "nginx.conf").write_text(_NGINX_CONF)
    command = (_program("nginx"), "-p", folder, "-c", folder / "nginx.conf", "-e", "stderr")
    return command, {}, make_certificate(folder)


PROXIES = {"caddy": _caddy, "nginx": _nginx}


class Proxy:
    def __init__(self, port, certificate, root=""):
        self.port, self.certificate, self.root = port, certificate, root
        self.url = f"https://localhost:{port}{root}"
        self.ws_url = f"wss://localhost:{port}{root}/ws"

    @property
    def tls(self):
        return ssl.create_default_context(cafile=self.certificate)

    async def get(self, path):
        """The status and the body. The path is sent as it is."""

        def get():
            connection = HTTPSConnection("localhost", self.port, context=self.tls, timeout=30)
            try:
                connection.request("GET", self.root + path)
                response = connection.getresponse()
                return response.status, response.read()
            finally:
                connection.close()

        return await asyncio.to_thread(get)


@asynccontextmanager
async def proxy_for(name, folder, *servers, port=None, root=""):
    port = port or free_port()
    upstreams = [server.url.removeprefix("http://") for server in servers]
    command, variables, certificate = PROXIES[name](folder, port, upstreams, root)
    proxy = Proxy(port, certificate, root)
    options = {"cwd": folder, "env": os.environ | variables}
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen(command, stderr=log, **options) as process,
    ):

        async def serves():
            assert process.poll() is None, (folder / "log").read_text()
            try:
                return (await proxy.get("/healthz"))[0] == 200
            except OSError:
                return False

        try:
            await eventually(serves)
            yield proxy
        finally:
            process.kill()
