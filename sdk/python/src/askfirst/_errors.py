"""What this package raises. The text of an error about a call is fit for a model: it never says how to approve."""

from ._calls import Call


class Error(Exception):
    """The base of this package's errors."""


class Unreachable(Error):
    """The gate gave no answer, or said that it cannot work now."""


class ApiError(Error):
    """The gate refused a request, or its answer made no sense."""

    def __init__(self, status: int, detail: str, type: str | None = None, retry_after: float | None = None) -> None:
        super().__init__(status, detail)
        self.status = status
        self.detail = detail
        #: The kind of problem, such as `urn:askfirst:key-reused`.
        self.type = type
        #: How many seconds the gate asked this client to wait.
        self.retry_after = retry_after

    def __str__(self) -> str:
        return f"the gate answered {self.status}: {self.detail}"


class CallError(Error):
    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self.call = call


class Pending(CallError):
    """The call waits for a person. Calling again with the same key picks it up."""

    def __str__(self) -> str:
        return f"{self.call.tool} has not run: a person must decide (call {self.call.id})."


class Refused(CallError):
    """The call was denied, rejected or withdrawn, or has expired. It did not run, and never will."""

    def __str__(self) -> str:
        ending = "has expired" if self.call.status == "expired" else f"was {self.call.status}"
        reason = f" Reason: {self.call.reason}" if self.call.reason else ""
        return f"{self.call.tool} did not run: the call {ending}.{reason}"


class Failed(CallError):
    """An earlier run of this call failed, or nobody knows how it ended. It is not run again."""

    def __str__(self) -> str:
        call = self.call
        if call.status == "failed":
            cause = call.result or call.raw.get("error") or call.reason
            return f"{call.tool} ran and failed, and was not run again: {cause}"
        return f"{call.tool} may or may not have run, and was not run again: its status is {call.status}."


def is_refused(call: Call) -> bool:
    return call.status in ("denied", "rejected", "expired", "withdrawn")


def error_of(call: Call) -> CallError:
    """Why a call that has not succeeded has no result."""
    if call.status == "pending":
        return Pending(call)
    return Refused(call) if is_refused(call) else Failed(call)
