import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

// Plants one fault at a time in a copy of the project, and checks that the tests notice.
// Arguments pick faults by their part or their file, and none picks them all.

type Fault = readonly [file: string, right: string, wrong: string];

const PARTS: Record<string, { readonly tests: readonly string[]; readonly faults: readonly Fault[] }> = {
  emitter: {
    tests: ["test/glsl/text", "test/agreement/hard-inputs", "test/agreement/hostile", "test/browser/bug-reports"],
    faults: [
      ["glsl-emit/spellings.ts", 'fenced(operator("*"))', 'operator("*")'],
      ["glsl-emit/spellings.ts", 'fenced(operator("-"))', 'operator("-")'],
      ["glsl-emit/spellings.ts", 'comparison("<=", ">=")', 'comparison("<=", ">")'],
      ["glsl-emit/helpers.ts", "q += steps + int(2 * (rest - steps * d) > d);", "q += steps;"],
      ["glsl-emit/helpers.ts", ">> 10) * (5997", ">> 10) * (9997"],
      ["glsl-emit/helpers.ts", "TINY * (1 + 2 ** -23)", "TINY"],
      ["dsl/semantics/slack.ts", "ABSORBED = 2 ** -25", "ABSORBED = 2 ** -23"],
      ["dsl/semantics/slack.ts", "slack * slack", "slack"],
      ["glsl-emit/printer.ts", "Math.max(this.leastBeside(binding, b), binding + 1)", "this.leastBeside(binding, b)"],
      ["glsl-emit/statements.ts", "(places.get(part.local) ?? at) < at", "false"],
      ["dsl/semantics/ranges.ts", "? SUM_LIMIT : HUGE", "? HUGE : HUGE"],
    ],
  },
  rewrites: {
    tests: ["test/glsl/text", "test/dsl/rolling", "test/agreement/exports", "test/browser/bug-reports"],
    faults: [
      ["dsl/passes/chains.ts", "spans.get(args[1 - place])?.first !== 0", "true"],
      ["dsl/passes/cells.ts", "Math.min(least, bounds[1])", "Math.min(least, bounds[0])"],
      ["dsl/passes/runs.ts", "numbers[end] === numbers[end - period]", "numbers[end] !== undefined"],
      ["dsl/passes/roll.ts", "count: turns.length", "count: turns.length - 1"],
      ["dsl/passes/tidy.ts", 'node.kind === "variable" ||', ""],
      [
        "glsl-emit/variables.ts",
        "Math.max(last.get(variable) ?? 0, from)",
        "Math.max((last.get(variable) ?? 0) - 1, from)",
      ],
      ["glsl-emit/statements.ts", " && this.uses.get(node.args[at]) === 1", ""],
      [
        "glsl-emit/statements.ts",
        "    const exit: Statement[]",
        "    this.changeable = params;\n    const exit: Statement[]",
      ],
      ["glsl-emit/syntax.ts", 'return infix("-", right, first)', 'return infix("-", first, right)'],
      ["glsl-emit/tables.ts", 'infix("<", local(index)', 'infix("<=", local(index)'],
      ["glsl-emit/shader-writer.ts", 'isEntry && precision === "exact"', "false"],
    ],
  },
  interpreter: {
    tests: [
      "test/dsl/expressions",
      "test/oracles/control",
      "test/engine/rules",
      "test/oracles/hash",
      "test/engine/agreement",
    ],
    faults: [
      ["dsl/semantics/primitives.ts", "x < edge ? 0 : 1", "x <= edge ? 0 : 1"],
      ["dsl/semantics/primitives.ts", "Math.sign(a) * HUGE", "HUGE"],
      ["dsl/semantics/primitives.ts", "mul: (a, b) => toFinite(a * b)", "mul: (a, b) => toFiniteSum(a * b)"],
      ["dsl/semantics/primitives.ts", "2 * h + 1", "2 * h + 3"],
      ["cpu-ref/interpreter.ts", "values[slot] + 0", "values[slot]"],
      ["runtime/image.ts", "height - 1 - y", "y"],
      ["cpu-ref/flatten.ts", "until, current[at], slot", "until, slot, slot"],
      ["cpu-ref/interpreter.ts", "values[final] = values[next]", "values[final] = values[next] = values[final]"],
    ],
  },
  compiler: {
    tests: ["test/engine/rules", "test/oracles/control", "test/engine/agreement"],
    faults: [
      ["cpu-ref/wasm/instructions.ts", 'w.float(TINY).vector("gt")', 'w.float(TINY / 2).vector("gt")'],
      ["cpu-ref/wasm/instructions.ts", 'if (guards & OUTSIDE_DOMAIN) w.float(0).vector("add");', ""],
      [
        "cpu-ref/wasm/instructions.ts",
        'lessThanEqual: (w) => binary(w, "le")',
        'lessThanEqual: (w) => binary(w, "lt")',
      ],
      ["cpu-ref/wasm/instructions.ts", 'sub: guarded("sub", SUM_LIMIT)', 'sub: guarded("sub", HUGE)'],
      ["cpu-ref/wasm/guards.ts", "slack >= TINY && ", ""],
      ["cpu-ref/wasm/memory.ts", "splat(views, address, NO_KEY)", "splat(views, address, 0)"],
      ["cpu-ref/wasm/step-writer.ts", "locals.toReversed()", "locals"],
      ["cpu-ref/wasm/step-writer.ts", 'if (at > 0) code.vector("or")', 'if (at > 0) code.vector("and")'],
      ["cpu-ref/wasm/step-writer.ts", 'vector("allTrue")', 'vector("anyTrue")'],
      ["cpu-ref/wasm/step-writer.ts", "this.bits(values.length - 1)", "this.bits(values.length - 2)"],
      ["cpu-ref/dense/tiles.ts", "end += (flags & 1) | restarts", "end += flags & 1 & ~restarts"],
    ],
  },
  intervals: {
    tests: ["test/engine/rules", "test/engine/agreement"],
    faults: [
      ["dsl/semantics/intervals.ts", "sub: risingThenFalling", "sub: rising"],
      ["dsl/semantics/intervals.ts", "?? 0) > 0", "?? 0) !== 0"],
      ["dsl/semantics/intervals.ts", 'math.op("lessThanEqual", zero, high)', 'math.op("lessThan", zero, high)'],
      ["dsl/semantics/intervals.ts", 'isFixed: math.op("and", a.isFixed, b.isFixed)', "isFixed: a.isFixed"],
      ["dsl/semantics/intervals.ts", "between(math, 1, 2)", "between(math, 1, 1.5)"],
      ["dsl/semantics/intervals.ts", "exponent: risingInMagnitude", "exponent: rising"],
      ["dsl/semantics/identities.ts", 'math.op("not", condition.high)', 'math.op("not", condition.low)'],
      [
        "dsl/semantics/identities.ts",
        "(math, _, b) => byPlace(isZero(math, b))",
        "(math, a) => [[1, isZero(math, a)]]",
      ],
      [
        "cpu-ref/wasm/pruner.ts",
        "hull(tape, this.of(current), this.of(initial), tape.types[current])",
        "this.of(current)",
      ],
      ["cpu-ref/dense/tiles.ts", "xAt(column + half - 1)", "xAt(column + half - 2)"],
    ],
  },
  sparse: {
    tests: ["test/engine/sparse", "test/engine/agreement"],
    faults: [
      ["cpu-ref/wasm/lipschitz.ts", "term), radius)", "term), across)"],
      ["cpu-ref/sparse/bounding.ts", "this.isFlushed(kept), ", ""],
      ["cpu-ref/sparse/bounding.ts", "between(tape, 0, duty.count - 1)", "between(tape, 0, 1)"],
      ["cpu-ref/sparse/shorten.ts", "numbers[first] + source - first", "numbers[first]"],
      ["cpu-ref/sparse/family.ts", "Math.max(this.mostTurns[at], count)", "this.mostTurns[at]"],
      ["cpu-ref/sparse/leaves.ts", "count === PIXELS ? at : homes[at]", "at"],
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
