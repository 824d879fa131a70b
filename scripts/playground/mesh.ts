// The Mesh view, with a mouse or with a finger, and a mesh in the file view.
import assert from "node:assert/strict";
import type { Point } from "wayfare";
import { FIRST_OBSTACLES, FROM, SIZE, TO } from "../../examples/playground/src/mesh/plan.js";
import { find } from "./canvas.js";
import { drop } from "./maps.js";
import { amount, drawn, press, says, until, type Visit } from "./visit.js";

/** Presses at the first point of the level, moves through the others, and lets go. */
async function drag({ page, isPhone }: Visit, ...points: Point[]): Promise<void> {
  await page.evaluate(() => scrollTo(0, 0));
  const box = (await page.locator("#mesh-canvas").boundingBox())!;
  const scale = Math.min(box.width / SIZE.width, box.height / SIZE.height);
  const pixels = points.map(({ x, y }) => ({
    x: box.x + box.width / 2 + (x - SIZE.width / 2) * scale,
    y: box.y + box.height / 2 + (y - SIZE.height / 2) * scale,
  }));
  if (isPhone) {
    const session = await page.context().newCDPSession(page);
    for (const [i, pixel] of pixels.entries())
      await session.send("Input.dispatchTouchEvent", { type: i ? "touchMove" : "touchStart", touchPoints: [pixel] });
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  } else {
    for (const [i, { x, y }] of pixels.entries()) {
      await page.mouse.move(x, y, { steps: i === 0 ? 1 : 3 });
      if (i === 0) await page.mouse.down();
    }
    await page.mouse.up();
  }
  await drawn(page);
}

export async function checkMesh(visit: Visit): Promise<void> {
  const { page, shoot } = visit;
  async function assertState(length: number, obstacles: number, what: string): Promise<void> {
    const shown = await amount(page, "mesh-info", "distance");
    assert.ok(Math.abs(shown - length) < 0.1, `${what}: the path is ${shown} long, not ${length}`);
    assert.equal(await amount(page, "mesh-stats", "Obstacles"), obstacles);
  }
  await page.click("nav >> text=Mesh");
  await says(page, "mesh-status", "Length");
  await shoot("mesh");

  const goal = { x: 4, y: 15 };
  const between = { x: 4, y: 21 };
  await drag(visit, TO, goal);
  await assertState(FROM.y - goal.y, 5, "B is in sight of A");
  // The first obstacle is a square with sides of 4.
  await drag(visit, FIRST_OBSTACLES[0], between);
  await assertState(4 + 2 * Math.hypot(2, 4), 5, "the square is in the way");
  await page.click("#mesh-remove");
  await assertState(12, 4, "the square is removed");
  await page.getByLabel("Adds an obstacle").check();
  await drag(visit, between);
  await assertState(4 + 2 * Math.hypot(2, 4), 5, "a tap adds another");
  await page.locator("#mesh-canvas").press("Delete");
  await assertState(12, 4, "a key removes it");

  // Two obstacles close the room at the top left.
  await drag(visit, goal, { x: 5, y: 4 });
  await drag(visit, FIRST_OBSTACLES[3], { x: 2.5, y: 13 });
  await drag(visit, FIRST_OBSTACLES[2], { x: 5.5, y: 14 });
  await says(page, "mesh-status", "B is cut off from A");
  await shoot("mesh-closed");
  await page.click("#mesh-add");
  assert.equal(await amount(page, "mesh-stats", "Obstacles"), 5);
}

export async function checkMeshCrowd(visit: Visit): Promise<void> {
  const { page, shoot } = visit;
  const count = (name: string): Promise<number> => amount(page, "mesh-crowd", name);
  const untilAll = (name: string): Promise<void> => until(`all are ${name}`, async () => (await count(name)) === 40);
  await page.click("nav >> text=Mesh");
  await page.fill("#walkers", "40");
  await drawn(page);
  await untilAll("arrived");

  // The crowd starts in a room with one door, below the wall's end.
  const [door, outside] = [
    { x: 29.7, y: 28.5 },
    { x: 25.5, y: 28.5 },
  ];
  await drag(visit, FIRST_OBSTACLES[1], door);
  await drag(visit, outside);
  await untilAll("cut off");
  assert.equal(await amount(page, "mesh-stats", "Obstacles"), 5, "the tap has added no obstacle");
  await shoot("mesh-crowd-shut");

  await drag(visit, door, FIRST_OBSTACLES[1]);
  await until("the crowd sets out", async () => (await count("cut off")) === 0);
  await shoot("mesh-crowd");
  await untilAll("arrived");
  const { width, height } = (await page.locator("#mesh-canvas").boundingBox())!;
  const scale = Math.min(width / SIZE.width, height / SIZE.height);
  const { x, y } = await find(page, "blue", "mesh-canvas");
  const gap = Math.hypot(SIZE.width / 2 + x / scale - outside.x, SIZE.height / 2 + y / scale - outside.y);
  assert.ok(gap < 2.5, `the crowd stands around the tap, and its middle is ${gap} away`);
}

export async function checkMeshFile(visit: Visit): Promise<void> {
  const { page } = visit;
  // A ramp of 10 by 10, with a notch from its far side to its middle.
  const corners = ["0 0 0", "0 0 10", "5 1 5", "5 1 10", "10 2 10", "10 2 0"];
  const faces = ["1 2 3", "2 4 3", "3 4 5", "3 5 6"];
  await drop(page, "ramp.obj", [...corners.map((line) => `v ${line}`), ...faces.map((line) => `f ${line}`)].join("\n"));
  await says(page, "file-summary", "A navigation mesh");
  // Both ends are beyond the top corners, and snap to them.
  await press(visit, "file-canvas", 0.02, 0.02);
  await press(visit, "file-canvas", 0.98, 0.02);
  await says(page, "file-status", "found");
  const cost = await amount(page, "file-info", "totalCost");
  assert.ok(Math.abs(cost - 2 * Math.hypot(5, 5)) < 0.1, `the route goes round the notch, at a cost of ${cost}`);
  await visit.shoot("mesh-file");
}
