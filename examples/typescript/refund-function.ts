// A plain function behind the gate. Run it, answer the call with `askfirst inbox`, and run it again.

import { Client, Pending, Refused } from "askfirst";

const issueRefund = new Client().guard(
  "issue_refund",
  async ({ order, amount }: { order: string; amount: number }) => {
    console.log(`Paying back ${amount} on ${order}`);
    return `Refunded ${amount}.`;
  },
  // The key makes it the same call on each run. Without `waitSeconds`, it would wait until a person answers.
  { key: ({ order }) => order, waitSeconds: 0, context: () => ({ customer: "Ada Lovelace" }) },
);

try {
  console.log(await issueRefund({ order: "A-17", amount: 250 }));
} catch (error) {
  if (error instanceof Pending) console.log(`Waiting for ${error.call.id}`);
  else if (error instanceof Refused) console.log(error.message);
  else throw error;
}
