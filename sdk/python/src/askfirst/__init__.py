"""Puts Python functions behind an askfirst gate. The adapters are `langgraph`, `openai_agents` and `pydantic_ai`."""

from ._calls import Call, Claim
from ._client import AsyncClient, Client
from ._errors import ApiError, Error, Failed, Pending, Refused, Unreachable

__all__ = ["ApiError", "AsyncClient", "Call", "Claim", "Client", "Error", "Failed", "Pending", "Refused", "Unreachable"]
