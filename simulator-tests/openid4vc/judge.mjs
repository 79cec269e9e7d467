// Plays the other party in Veilcard's tests. It reads one JSON request a line, and answers each
// with a line that holds "result" or "error".
import { createInterface } from "node:readline";
import { verifySdJwt, withoutEnvelope } from "./keys.mjs";
import { offer, request, shown } from "./site.mjs";
import { accept, present } from "./wallet.mjs";

const verify = async ({ presentation, key, nonce }) =>
  withoutEnvelope((await verifySdJwt(presentation, key, nonce)).payload);
const operations = { accept, present, offer, request, shown, verify };

for await (const line of createInterface({ input: process.stdin })) {
  const call = JSON.parse(line);
  try {
    console.log(JSON.stringify({ result: await operations[call.op](call.arguments) }));
  } catch (error) {
    console.log(JSON.stringify({ error: error.stack }));
  }
}
process.exit();
