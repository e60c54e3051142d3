"""FastMCP's proxy, as a peer for proxy.py. Usage: fastmcp_proxy.py PORT UPSTREAM_URL"""

import sys

from fastmcp.server import create_proxy

proxy = create_proxy(sys.argv[2])
proxy.run("http", show_banner=False, host="127.0.0.1", port=int(sys.argv[1]), log_level="error", json_response=True)
