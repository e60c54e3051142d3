"""A real authorisation server (npm's oidc-provider) on loopback.

    with Oidc(users={"manager": {"roles": ["manager"]}}) as oidc:
        token = oidc.token("manager", resource="http://127.0.0.1:8080/mcp")   # a JWT whose `aud` is the resource
        oidc.browse(address_of_a_sign_in, "manager")                          # what a person does in a browser

A user's claims go into access tokens and ID tokens. PKCE is required, and a refresh token works once.
`clients` are registered beforehand, in RFC 7591's terms. In a real browser, fill "User" and press "Sign in".
`like` gives it the habits of "entra", "cognito", "google" or "okta", which tests/node/oidc.mjs lists.
"""

import base64
import hashlib
import json
import secrets
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import httpx

from .waiting import PATIENCE
from .workspace import ROOT

Json = dict[str, Any]
SCRIPT = Path(__file__).parents[1] / "node/oidc.mjs"
CALLBACK = "http://127.0.0.1/callback"


def native_client(client_id: str) -> Json:
    """A public client that may be redirected to /callback on any loopback port."""
    return {
        "client_id": client_id,
        "application_type": "native",
        "token_endpoint_auth_method": "none",
        "grant_types": ["authorization_code", "refresh_token"],
        "redirect_uris": [CALLBACK],
    }


class Oidc:
    def __init__(
        self,
        users: dict[str, Json] | None = None,
        clients: Sequence[Json] = (),
        token_seconds: int = 3600,
        registration: bool = True,
        like: str | None = None,
    ) -> None:
        settings = {
            "users": users or {"manager": {}},
            "clients": [native_client("tests"), *clients],
            "token_seconds": token_seconds,
            "registration": registration,
            "like": like,
        }
        # Given as text, the script finds its packages from the working folder. It ends when its input does.
        command = ["node", "--no-warnings", "--input-type=module", "--eval", SCRIPT.read_text(), json.dumps(settings)]
        self._process = subprocess.Popen(
            command, cwd=ROOT / ".cache/node", stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        assert self._process.stdout
        self.issuer = next(line.split()[1] for line in self._process.stdout if line.startswith("issuer "))
        self.jwks_url = f"{self.issuer}/jwks"

    def browse(self, url: str, user: str, browser: httpx.Client | None = None) -> httpx.Response:
        """Opens `url`, signs in, and follows redirects to the end. An unknown user is refused."""
        browser = browser or new_browser()
        page = browser.get(url, follow_redirects=True)
        assert "/interaction/" in page.url.path, f"no sign-in page at {page.url}: {page.text}"
        return browser.post(page.url, data={"user": user}, follow_redirects=True)

    def token(self, user: str, resource: str) -> str:
        verifier = secrets.token_urlsafe(32)
        challenge = base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest()).decode().rstrip("=")
        common = {"client_id": "tests", "redirect_uri": CALLBACK, "resource": resource}
        asked = {"response_type": "code", "scope": "mcp", "code_challenge": challenge, "code_challenge_method": "S256"}
        with new_browser() as browser:
            page = browser.get(f"{self.issuer}/auth", params=common | asked, follow_redirects=True)
            resume = browser.post(page.url, data={"user": user}).headers["location"]
            code = httpx.URL(browser.get(resume).headers["location"]).params["code"]
            form = common | {"grant_type": "authorization_code", "code": code, "code_verifier": verifier}
            return browser.post(f"{self.issuer}/token", data=form).json()["access_token"]

    def grants(self) -> list[Json]:
        """The `type` and `resource` of each request for a token that succeeded."""
        with new_browser() as browser:
            return browser.get(f"{self.issuer}/test/grants").json()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.communicate()


def new_browser() -> httpx.Client:
    return httpx.Client(trust_env=False, timeout=PATIENCE)
