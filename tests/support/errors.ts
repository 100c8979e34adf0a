import assert from "node:assert/strict";

/** For `assert.throws` and `assert.rejects`: a Toolface error with this code, whose message has all these parts. */
export function errorWith(code: string, ...parts: (string | RegExp)[]) {
  return (error: Error & { code?: string }) => {
    assert.equal(error.code, code, error.stack);
    for (const part of parts) {
      if (typeof part === "string") assert.ok(error.message.includes(part), `"${part}" is not in:\n${error.message}`);
      else assert.match(error.message, part);
    }
    return true;
  };
}
