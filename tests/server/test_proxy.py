"""Behind HTTPS, with the configurations that the manual gives."""

import os
import re
import secrets
import shutil
import subprocess
import sys
from contextlib import suppress

import httpx
import pytest
from django.conf import settings

from campaigns.models import Campaign
from tests.real_server import HOST_NAME, accepts, free_port, wait_for
from tests.remote_group import seat_group
from tests.server_fixtures import missing, quoted_in_manual

AROUND = """
daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
    access_log log;
    client_body_temp_path bodies; proxy_temp_path .;
    fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    {}
}}
"""
CERTIFICATE = (
    "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=tableside.test"
    " -addext subjectAltName=DNS:tableside.test"
)


def nginx(folder, port, plain_port):
    places = {"listen 443": port, "listen 80": plain_port}
    site = re.sub(
        "|".join(places), lambda found: f"listen 127.0.0.1:{places[found[0]]}", quoted_in_manual("nginx")
    )
    config = AROUND.format(re.sub(r"/etc/\S+/", f"{folder}/", site))
    return config, ["nginx", "-p", folder, "-e", "stderr", "-c", "config"]


def caddy(folder, port, plain_port):
    """It is given a certificate, so that it asks nobody for one.

    With `debug`, even an old Caddy logs requests from its proxy, as a new one does when a stream is cut.
    """
    options = f"{{\ndebug\nadmin off\nauto_https off\ndefault_sni {HOST_NAME}\n"
    site = f"https://{HOST_NAME}:{port} {{\nbind 127.0.0.1\ntls fullchain.pem privkey.pem"
    config = quoted_in_manual("caddyfile").replace("{\n", options, 1).replace("dice.example.org {", site)
    return config, ["caddy", "run", "--adapter", "caddyfile", "--config", "config"]


@pytest.fixture
def proxied(request, new_server, tmp_path):
    port, plain_port = free_port(), free_port()
    config, command = request.param(tmp_path, port, plain_port)
    if not (shutil.which(command[0]) and shutil.which("openssl")):
        missing(f"This needs {command[0]} and openssl on the PATH.")
    server = new_server(
        env={"TABLESIDE_PUBLIC_URL": f"https://{HOST_NAME}:{port}", "TABLESIDE_EXTRA_HOSTS": ""},
        migrated=True,
    )
    server.port = free_port()
    server.start()
    subprocess.run(["openssl", *CERTIFICATE.split()], cwd=tmp_path, check=True, capture_output=True)
    (tmp_path / "config").write_text(config.replace(":8000", f":{server.port}"))
    env = {"PATH": os.environ["PATH"], "HOME": tmp_path}
    with (
        (tmp_path / "log").open("a") as log,
        subprocess.Popen(command, cwd=tmp_path, env=env, stdout=log, stderr=log) as proxy,
    ):
        try:
            wait_for(lambda: accepts(port))
            yield server, port, plain_port
        finally:
            proxy.terminate()


@pytest.mark.parametrize("proxied", [nginx, caddy], indirect=True)
def test_a_roll_is_seen_live_through_the_proxy(proxied, remote):
    server, port, _ = proxied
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
    assert table.headers["Strict-Transport-Security"] == "max-age=2592000"
    assert f"running at {public}" in server.output
    assert httpx.get(f"{server.url}/").headers["Location"] == f"{public}/"
    assert httpx.get(f"{server.url}/healthz").status_code == 200

    ana.http.headers["Origin"] = "https://elsewhere.example"
    assert ana.roll(group.mira, group.skills["Climb"]).status_code == 403


def screen_token(campaign_id):
    Campaign.objects.filter(pk=campaign_id).update(screen_token=(token := secrets.token_urlsafe(16)))
    return token


@pytest.mark.parametrize("proxied", [nginx, caddy], indirect=True)
def test_no_link_reaches_the_proxys_log_whatever_fails(proxied, tmp_path):
    server, port, _ = proxied
    token = server.call(screen_token, server.call(seat_group).campaign.pk)
    page = f"https://127.0.0.1:{port}/screen/{token}/"
    headers = {"Host": f"{HOST_NAME}:{port}", "HX-Current-URL": page}
    with httpx.Client(headers=headers, verify=False, timeout=30) as screen:
        # With nowhere to put a large body, nginx fails as it does on a full disk.
        shutil.rmtree(tmp_path / "bodies", ignore_errors=True)
        with suppress(httpx.TransportError):
            screen.post(page, content=bytes(100_000))
        with screen.stream("GET", f"{page}stream/") as stream, suppress(httpx.TransportError):
            assert stream.status_code == 200
            server.kill()
            stream.read()
        assert screen.get(page).status_code == 502
    assert token not in (tmp_path / "log").read_text() + server.output


@pytest.mark.parametrize("proxied", [nginx], indirect=True)
def test_nginx_sends_plain_http_on_to_https(proxied):
    *_, plain_port = proxied
    response = httpx.get(f"http://127.0.0.1:{plain_port}/sign-in/", headers={"Host": "dice.example.org"})
    assert response.headers["Location"] == "https://dice.example.org/sign-in/"


def behind(new_server, public_url, **env):
    server = new_server(env={"TABLESIDE_PUBLIC_URL": public_url, **env}, migrated=True)
    server.port = free_port()
    return server.start()


def test_a_proxy_that_is_not_trusted_gets_advice_and_no_endless_redirect(new_server):
    server = behind(new_server, "https://dice.example.org", FORWARDED_ALLOW_IPS="192.0.2.1")
    headers = {"Host": "dice.example.org", "X-Forwarded-Proto": "https"}
    with httpx.Client(base_url=server.url, headers=headers, timeout=30) as proxy:
        pages = [proxy.get("/sign-in/") for _ in range(2)]
        assert proxy.get("/healthz").status_code == 200
        del proxy.headers["X-Forwarded-Proto"]
        assert proxy.get("/sign-in/").status_code == 301
    assert [(page.status_code, "FORWARDED_ALLOW_IPS" in page.text) for page in pages] == [(400, True)] * 2
    assert server.output.count("set FORWARDED_ALLOW_IPS=127.0.0.1") == 1
    assert "have the proxy send X-Forwarded-Proto" in server.output


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": f"https://{HOST_NAME}", "Host": HOST_NAME}, 403),
        ({"Origin": "http://dice.example.org", "X-Forwarded-For": "192.0.2.7"}, 403),
        ({"Host": "dice.example.org", "X-Forwarded-Proto": "https"}, 400),
    ],
)
def test_a_proxy_without_the_public_url_is_told_of_it(shared_server, headers, status):
    page = httpx.post(f"{shared_server.url}/sign-in/", headers=headers, timeout=30)
    assert (page.status_code, "--public-url" in page.text) == (status, True)
    assert "--public-url" in shared_server.output


def test_names_with_umlauts_are_answered_as_browsers_spell_them(new_server):
    server = behind(new_server, "https://Würfel.example", TABLESIDE_EXTRA_HOSTS="straße.example")
    for host in ("xn--wrfel-kva.example", "xn--strae-oqa.example"):
        headers = {"Host": host, "X-Forwarded-Proto": "https"}
        assert httpx.get(f"{server.url}/sign-in/", headers=headers, timeout=30).status_code == 200
    assert "running at https://xn--wrfel-kva.example" in server.output


def test_the_public_url_is_all_that_the_deployment_check_needs(new_server):
    server = new_server(env={"TABLESIDE_PUBLIC_URL": "https://dice.example.org"})
    command = [sys.executable, settings.BASE_DIR / "manage.py", "check", "--deploy"]
    done = subprocess.run(command, env=server.env, capture_output=True, text=True)
    assert done.stdout + done.stderr == "System check identified no issues (2 silenced).\n"
