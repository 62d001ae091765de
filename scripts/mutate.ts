import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

// Plants one fault at a time in a copy of the project, and checks that the tests notice.
// Arguments pick faults by their part or their file, and none picks them all.

type Fault = readonly [file: string, right: string, wrong: string];

const PARTS: Record<string, { readonly tests: readonly string[]; readonly faults: readonly Fault[] }> = {
  emitter: {
    tests: ["test/glsl", "test/agreement/hard-inputs", "test/agreement/hostile", "test/browser/bug-reports"],
    faults: [
      ["glsl-emit/spellings.ts", 'mul: rounded("*")', 'mul: ([a, b]) => infix("*", a, b)'],
      ["glsl-emit/spellings.ts", 'sub: rounded("-")', 'sub: ([a, b]) => infix("-", a, b)'],
      ["glsl-emit/spellings.ts", 'comparison("<=", ">=")', 'comparison("<=", ">")'],
      ["glsl-emit/helpers.ts", "q += steps + int(2 * (rest - steps * d) > d);", "q += steps;"],
      ["glsl-emit/helpers.ts", "int q = int(scaled * scale) - 16;", "int q = int(scaled * scale);"],
      ["glsl-emit/helpers.ts", "TINY * (1 + 2 ** -23)", "TINY"],
      ["glsl-emit/code.ts", "grouped(right, binding + 1)", "grouped(right, binding)"],
      ["glsl-emit/statements.ts", "return isStale ?", "return false ?"],
      ["dsl/passes/ranges.ts", "? SUM_LIMIT : HUGE", "? HUGE : HUGE"],
    ],
  },
  interpreter: {
    tests: ["test/dsl/expressions", "test/engine/rules", "test/oracles/hash", "test/engine/agreement"],
    faults: [
      ["dsl/primitives.ts", "x < edge ? 0 : 1", "x <= edge ? 0 : 1"],
      ["dsl/primitives.ts", "Math.sign(a) * HUGE", "HUGE"],
      ["dsl/primitives.ts", "mul: (a, b) => toFinite(a * b)", "mul: (a, b) => toFiniteSum(a * b)"],
      ["dsl/primitives.ts", "2 * h + 1", "2 * h + 3"],
      ["cpu-ref/interpreter.ts", "values[slot] + 0", "values[slot]"],
      ["cpu-ref/interpreter.ts", "height - 1 - values[step.args[1]]", "values[step.args[1]]"],
      ["cpu-ref/interpreter.ts", "values[final] = values[next]", "values[final] = values[next] = values[final]"],
    ],
  },
  compiler: {
    tests: ["test/engine/rules", "test/engine/agreement"],
    faults: [
      ["cpu-ref/fast/instructions.ts", 'w.float(TINY).vector("gt")', 'w.float(TINY / 2).vector("gt")'],
      ["cpu-ref/fast/instructions.ts", 'if (guards & OUTSIDE_DOMAIN) w.float(0).vector("add");', ""],
      [
        "cpu-ref/fast/instructions.ts",
        'lessThanEqual: (w) => binary(w, "le")',
        'lessThanEqual: (w) => binary(w, "lt")',
      ],
      ["cpu-ref/fast/instructions.ts", 'sub: guarded("sub", SUM_LIMIT)', 'sub: guarded("sub", HUGE)'],
      ["cpu-ref/fast/guards.ts", "const ABSORBED = 2 ** -26", "const ABSORBED = 2 ** -6"],
      ["cpu-ref/fast/engine.ts", "splat(ints, address, NO_KEY)", "splat(ints, address, 0)"],
      ["cpu-ref/fast/step-writer.ts", "locals.toReversed()", "locals"],
      ["cpu-ref/fast/step-writer.ts", 'if (at > 0) code.vector("or")', 'if (at > 0) code.vector("and")'],
      ["cpu-ref/fast/tiles.ts", "end += (flags & 1) | restarts", "end += flags & 1 & ~restarts"],
    ],
  },
  intervals: {
    tests: ["test/engine/rules", "test/engine/agreement"],
    faults: [
      ["cpu-ref/fast/intervals.ts", "sub: risingThenFalling", "sub: rising"],
      ["cpu-ref/fast/intervals.ts", "factor > 0 &&", ""],
      ["cpu-ref/fast/intervals.ts", 'tape.op("lessThanEqual", zero, b.high)', 'tape.op("lessThan", zero, b.high)'],
      ["cpu-ref/fast/intervals.ts", 'isFixed: tape.op("and", a.isFixed, b.isFixed)', "isFixed: a.isFixed"],
      ["cpu-ref/fast/intervals.ts", "between(tape, 1, 2)", "between(tape, 1, 1.5)"],
      ["cpu-ref/fast/intervals.ts", "exponent: ofMagnitude(rising)", "exponent: rising"],
      ["cpu-ref/fast/judge.ts", '[args[2], tape.op("not", a.high)]', '[args[2], tape.op("not", a.low)]'],
      ["cpu-ref/fast/judge.ts", "return [[args[0], isZero(b)]];", "return [[args[1], isZero(a)]];"],
      ["cpu-ref/fast/judge.ts", "hull(tape, this.of(current), this.of(initial))", "this.of(current)"],
      ["cpu-ref/fast/tiles.ts", "xAt(column + half - 1)", "xAt(column + half - 2)"],
    ],
  },
};

const copy = mkdtempSync(join(tmpdir(), "isoshade-mutant-"));
for (const name of ["src", "test", "examples", "scripts", "package.json", "tsconfig.json", "vitest.config.ts"])
  cpSync(name, join(copy, name), { recursive: true });
symlinkSync(resolve("node_modules"), join(copy, "node_modules"), "junction");

const wanted = process.argv.slice(2);
for (const [part, { tests, faults }] of Object.entries(PARTS)) {
  for (const [file, right, wrong] of faults) {
    const title = `${part} ${file}: ${right}`;
    if (wanted.length > 0 && !wanted.some((text) => title.includes(text))) continue;
    const path = join(copy, "src", file);
    const source = readFileSync(path, "utf8");
    if (!source.includes(right)) throw new Error(`The source has changed, so update this fault: ${title}`);
    writeFileSync(
      path,
      source.replace(right, () => wrong),
    );
    const flags = ["run", "--bail=1", "--typecheck.enabled=false", "--no-color"];
    const failsOn = (test: string): boolean =>
      /\bFAIL .* > /.test(
        spawnSync(process.execPath, ["node_modules/vitest/vitest.mjs", ...flags, test], { cwd: copy, encoding: "utf8" })
          .stderr,
      );
    const catcher = tests.find(failsOn);
    console.log(`${catcher ? `caught by ${catcher}` : "SURVIVED"}: ${title}`);
    if (!catcher) process.exitCode = 1;
    writeFileSync(path, source);
  }
}
rmSync(copy, { recursive: true });
