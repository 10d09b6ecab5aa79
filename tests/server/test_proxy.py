"""Behind HTTPS, with the nginx configuration that the manual gives."""

import re
import shutil
import socket
import subprocess
import sys

import httpx
import pytest
from django.conf import settings

from tests.real_server import HOST_NAME, wait_for
from tests.remote_group import seat_group
from tests.server_fixtures import missing

AROUND = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    {}
}}
"""
CERTIFICATE = (
    "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=tableside.test"
)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def proxied(new_server, tmp_path):
    if not (shutil.which("nginx") and shutil.which("openssl")):
        missing("This needs nginx and openssl on the PATH.")
    port = free_port()
    server = new_server(
        env={"TABLESIDE_PUBLIC_URL": f"https://{HOST_NAME}:{port}", "TABLESIDE_EXTRA_HOSTS": ""}
    )
    server.port = free_port()
    server.start()
    subprocess.run(["openssl", *CERTIFICATE.split()], cwd=tmp_path, check=True, capture_output=True)
    site = re.search(r"```nginx(.*?)```", (settings.BASE_DIR / "docs/hosting.md").read_text(), re.DOTALL)[1]
    site = site.replace("443", f"127.0.0.1:{port}").replace(":8000", f":{server.port}")
    (tmp_path / "nginx.conf").write_text(AROUND.format(re.sub(r"/etc/\S+/", f"{tmp_path}/", site)))
    with subprocess.Popen(["nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            wait_for(lambda: accepts(port))
            yield server, port
        finally:
            nginx.terminate()


def test_a_roll_is_seen_live_through_nginx(proxied, remote):
    server, port = proxied
    group, public = server.call(seat_group), f"https://{HOST_NAME}:{port}"
    headers = {"Host": f"{HOST_NAME}:{port}", "Origin": public}
    ana, ben = (
        remote(server, p, url=f"https://127.0.0.1:{port}", headers=headers) for p in (group.ana, group.ben)
    )

    page = ben.listen()
    assert ana.roll(group.mira, group.skills["Climb"]).is_success
    wait_for(lambda: page.entries)

    table = ana.http.get(group.ana.url("table"))
    assert "Secure" in table.headers["Set-Cookie"]
    assert "max-age" in table.headers["Strict-Transport-Security"]
    assert f"running at {public}" in server.output
    assert httpx.get(f"{server.url}/").headers["Location"] == f"{public}/"
    assert httpx.get(f"{server.url}/healthz").status_code == 200

    ana.http.headers["Origin"] = "https://elsewhere.example"
    assert ana.roll(group.mira, group.skills["Climb"]).status_code == 403


def test_the_public_url_is_all_that_the_deployment_check_needs(new_server):
    server = new_server(env={"TABLESIDE_PUBLIC_URL": "https://dice.example.org"})
    command = [sys.executable, settings.BASE_DIR / "manage.py", "check", "--deploy"]
    done = subprocess.run(command, env=server.env, capture_output=True, text=True)
    assert done.stdout + done.stderr == "System check identified no issues (0 silenced).\n"
