/* global ANSWERS, document, expect, test */
/* eslint-disable @typescript-eslint/no-require-imports */
const { journey } = require("./journey.cjs");

test("routes in jsdom, with no set-up", async () => {
  expect(typeof document).toBe("object");
  expect(typeof TextDecoder).toBe("undefined");
  expect(await journey()).toEqual(JSON.parse(ANSWERS));
});
