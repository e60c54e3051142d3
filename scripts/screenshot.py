"""Makes docs/images/inbox.png from a real server and Chromium.

.cache/venv/bin/python scripts/screenshot.py

The picture was made with Debian's fonts-inter and fonts-jetbrains-mono. pngquant, where installed, makes it smaller.
"""

import shutil
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from support import ROOT, Workspace
from support.browser import Visitors, chromium
from support.serve import Server
from support.shop import open_shop

PICTURE = ROOT / "docs/images/inbox.png"
QUERY = "INSERT INTO orders_2025 SELECT * FROM orders WHERE year = 2025;\nDROP TABLE orders"


def park_calls(server: Server) -> None:
    support, analyst = server.person("clerk", agent="support"), server.person("engineer", agent="analyst")
    support.call("issue_refund", {"order": "A-1042", "amount": 2400})
    analyst.call("run_shell", {"command": "git fetch && git push --force origin main"})
    support.call("sale_submit", {"cartId": 7})
    analyst.call("execute_sql", {"query": QUERY}, context="Archive last year's orders.")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, closing(Workspace(Path(folder))) as workspace, chromium() as browser:
        open_shop(workspace)
        with closing(Server(workspace)) as server:
            park_calls(server)
            options = {"viewport": {"width": 1300, "height": 716}, "device_scale_factor": 1.5}
            page = Visitors(browser).visit(server.key("owner"), "/", **options)
            expect(page.get_by_role("button", name="Approve")).to_be_enabled()
            page.screenshot(path=PICTURE, animations="disabled")
    if shutil.which("pngquant"):
        subprocess.run(["pngquant", "--force", "--strip", "--nofs", "--output", PICTURE, PICTURE], check=True)


if __name__ == "__main__":
    main()
