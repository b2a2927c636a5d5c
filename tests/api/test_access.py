import re
import socket
import stat

import httpx
import pytest

from service import blobs, ok, refused, upload


@pytest.fixture
def stranger(server):
    with httpx.Client(base_url=server.url, trust_env=False) as client:
        yield client


def test_every_call_but_health_needs_a_key(http, stranger):
    paths = ok(http.get("/openapi.json"))["paths"]
    calls = [(method, re.sub(r"{\w+}", "x", path)) for path in paths for method in paths[path]]
    answered = {path for method, path in calls if stranger.request(method, path).status_code != 401}
    assert len(calls) > 20
    assert answered == {"/api/v1/health", "/api/v1/session"}
    assert "not valid" in refused(stranger.get("/api/v1/jobs", headers={"Authorization": "Bearer wrong"}), 401)


def test_the_link_signs_a_browser_in_without_the_key(server, stranger):
    cookie = stranger.get(server.link).headers["set-cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=strict" in cookie
    assert server.key not in cookie + server.link
    ok(stranger.get("/api/v1/datasets"))
    kept = {"Cookie": cookie.partition(";")[0]}
    ok(stranger.delete("/api/v1/session"))
    refused(stranger.get("/api/v1/datasets", headers=kept), 401)


def test_a_wrong_link_or_key_signs_nobody_in(server, stranger):
    assert "set-cookie" not in stranger.get("/signin?token=wrong").headers
    refused(stranger.post("/api/v1/session", json={"key": "wrong"}), 401)
    ok(stranger.post("/api/v1/session", json={"key": server.key}))
    ok(stranger.get("/api/v1/datasets"))


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "rebound.example"}, 400),
        ({"Host": "localhost.example:8000"}, 400),
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
    ],
)
def test_another_site_can_neither_read_nor_change(http, headers, status):
    url = f"/datasets/{upload(http, blobs(9))['id']}"
    refused(http.get(url, headers=headers), status)
    refused(http.delete(url, headers=headers), status)
    ok(http.get(url))


def test_pages_are_confined(stranger):
    for path in ("/", "/jobs/x", "/api/v1/docs"):
        reply = stranger.get(path)
        policy = reply.headers["content-security-policy"]
        assert reply.status_code == 200
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy
        assert "://" not in reply.text.replace("http://www.w3.org", "")


def test_the_key_is_private_and_stored_only_as_a_hash(server):
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (server.data_dir, server.data_dir / "key")]
    assert modes == [0o700, 0o600]
    assert not any(server.key.encode() in path.read_bytes() for path in server.data_dir.glob("parvi.sqlite*"))
    assert server.key not in server.log.read_text()


def test_dask_listens_on_loopback_and_serves_no_pages(server, http):
    upload(http, blobs(9))
    listening = {c.laddr for process in server.family() for c in process.net_connections() if c.status == "LISTEN"}
    assert {address.ip for address in listening} == {"127.0.0.1"}
    for address in listening - {("127.0.0.1", httpx.URL(server.url).port)}:
        with socket.create_connection(address, timeout=30) as connection:
            connection.sendall(b"GET /health HTTP/1.0\r\n\r\n")
            try:
                answer = connection.recv(12)
            except ConnectionResetError:
                answer = b""
        # TLS hangs up or sends an alert. Dask's own protocol would greet, and its pages would be found.
        assert answer[:1] in (b"", b"\x15") or answer == b"HTTP/1.1 404"
