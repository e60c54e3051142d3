"""What the black-box tests share."""

from .client import NEW, OLD, HttpClient, RpcError, StdioClient, call_of, text_of
from .mock import Mock, destructive_tool, read_tool, tool
from .waiting import wait_until
from .workspace import ROOT, Workspace, binary

__all__ = [
    "NEW",
    "OLD",
    "ROOT",
    "HttpClient",
    "Mock",
    "RpcError",
    "StdioClient",
    "Workspace",
    "binary",
    "call_of",
    "destructive_tool",
    "read_tool",
    "text_of",
    "tool",
    "wait_until",
]
