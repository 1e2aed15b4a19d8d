import { expect, test } from "vitest";
import { readTable } from "../../../src/data/read";
import { chooseColumns, suggestColumns } from "../../../src/fit/columns";
import { refusalOf } from "../data/support";

const choose = (text, spec = {}) => {
  const { x, y } = chooseColumns(readTable(text), spec);
  return `${x} → ${y}`;
};

test.each([
  ["speed,dist\n4,2\n7,4\n5,9", "speed → dist"],
  ["x1,x2,y\n1,5,2\n2,3,7\n3,4,1", "x1,x2 → y"],
  ["x1,y1,x2,y2\n1,5,2,6\n2,3,7,1\n3,4,8,2", "x1 → y1"],
  ["temp,minutes\n90,0\n80,1\n75,2\n75,3\n71,4", "minutes → temp"],
  ["y,x\n1,5\n2,3\n3,4", "x → y"],
  [",mass,length\n0,5,2\n1,3,9\n2,4,4", "mass → length"],
  ["id,gain,load,strain\n11,5,1,2\n12,5,2,4\n13,5,4,3", "load → strain"],
  ["level,time,error\n5,1,0.1\n3,2,0.2\n4,3,0.1", "time → level"],
  ["level,time\n5,1\n3,2\n4,3", "time → level"],
  ["items,time\n10,0.1\n20,0.3\n40,0.9", "items → time"],
  ["price,day\n1,2025-01-01\n2,2025-01-02\n3,2025-01-05", "day → price"],
  ["name,iterations,real_time\nsort/8,900,1.5\nsort/64,80,9\nsort/512,7,80", "name_size → real_time"],
  ["name,mass\na,5\nb,3\nc,4", "row → mass"],
  ["loss=0.9 accuracy=0.5\nloss=0.5 accuracy=0.7\nloss=0.4 accuracy=0.8", "row → loss"],
])("guesses %j", (text, chosen) => expect(choose(text)).toBe(chosen));

test.each([
  [{ x: ["3"], y: ["t"] }, "v → t"],
  [{ x: ["U"] }, "u → v"],
  [{ formula: "log(t) = a*v + b*u" }, "v,u → t"],
  [{ formula: "a*v + b*u", x: ["u", "v"] }, "u,v → t"],
  [{ formula: "a*x + b*u" }, "t,u → v"],
  [{ formula: "a*u", x: ["t"], y: ["v"] }, "u → v"],
  [{ terms: ["1", "u", "t*u"] }, "u,t → v"],
  [{ sigma: "u" }, "t → v"],
])("follows %j", (spec, chosen) => expect(choose("t,u,v\n1,5,2\n2,3,4\n3,4,9", spec)).toBe(chosen));

test("x and y in a formula stand for the chosen columns", () => {
  expect(choose("x,y,z\n1,2,3\n2,4,5", { formula: "y = a*x", x: ["y"], y: ["z"] })).toBe("y → z");
});

test("a column in question is asked about only when it is needed", () => {
  const text = "when,u,v\n03/04/2025,1,2\n03/05/2025,2,5";
  expect(refusalOf(() => choose(text)).details.choices).toHaveLength(2);
  expect(choose(text, { x: ["u"] })).toBe("u → v");
});

test.each([
  ["x,y\n1,2\n2,3", { x: ["z"] }, /no column `z`.*`x` and `y`/],
  ["x,y\n1,low\n2,high", {}, /`y` holds text.*line 2/],
  ["x,y\n1,\n2,", {}, /`y` is empty/],
])("refuses %j", (text, spec, message) => expect(refusalOf(() => choose(text, spec)).message).toMatch(message));

test("offers a sigma and a group", () => {
  const rows = [1, 2, 3, 4, 5, 6].map((i) => `${i % 3},${i},0.${i},${"ab"[i % 2]}`);
  expect(suggestColumns(readTable(`x,y,y_err,kind\n${rows.join("\n")}`), { x: ["x"], y: ["y"] })).toEqual({
    sigma: "y_err",
    group: "kind",
  });
});
