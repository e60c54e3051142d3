"""A plain function behind the gate. Run it, answer the call with `askfirst inbox`, and run it again."""

import askfirst

gate = askfirst.Client()


# The key makes it the same call on each run. Without `wait=0`, the function would block until a person answers.
@gate.guard(key=lambda arguments: arguments["order"], wait=0, context=lambda _: {"customer": "Ada Lovelace"})
def issue_refund(order: str, amount: int) -> str:
    print(f"Paying back {amount} on {order}")
    return f"Refunded {amount}."


try:
    print(issue_refund("A-17", 250))
except askfirst.Pending as pending:
    print(f"Waiting for {pending.call.id}")
except askfirst.Refused as refusal:
    print(refusal)
