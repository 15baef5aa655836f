import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";

const root = new URL("../../", import.meta.url);

// A name left behind, or a pattern, would let a new script past every check.
test("the list of unchecked scripts names only files that exist", () => {
  const { exclude } = JSON.parse(readFileSync(new URL("tsconfig.json", root), "utf8"));
  const strays = exclude.filter(
    (name) => !name.endsWith(".js") || !existsSync(new URL(name, root)),
  );
  assert.deepEqual(strays, []);
});
