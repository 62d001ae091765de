import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";

/** One public name, as its TSDoc describes it. */
export interface Documented {
  /** As it is written in code: `render`, `sdf.circle`, or `Shape.fill` for a method. */
  readonly name: string;
  readonly entry: string;
  readonly isType: boolean;
  /** Its parameters' names, if it can be called. */
  readonly parameters?: string;
  readonly summary: string;
  /** The fields of an interface. */
  readonly fields: readonly { readonly name: string; readonly summary: string }[];
}

const ENTRY_POINTS = {
  isoshade: "index.ts",
  "isoshade/svg": "svg/index.ts",
  "isoshade/text": "text/index.ts",
  "isoshade/regl": "regl/index.ts",
  "isoshade/webgpu": "webgpu/index.ts",
  "isoshade/node": "node/index.ts",
  "isoshade/verify": "verify/index.ts",
};

const pathOf = (file: string): string => fileURLToPath(new URL(`../src/${file}`, import.meta.url));

const programOf = (files: readonly string[]): ts.Program =>
  ts.createProgram(files.map(pathOf), {
    strict: true,
    module: ts.ModuleKind.NodeNext,
    lib: ["lib.es2023.d.ts", "lib.dom.d.ts"],
    declaration: true,
    emitDeclarationOnly: true,
  });

/** The declaration files of the entries that the playground has, by their paths within the package. */
export function readDeclarations(): Record<string, string> {
  const files: Record<string, string> = {};
  programOf([ENTRY_POINTS.isoshade, ENTRY_POINTS["isoshade/svg"], ENTRY_POINTS["isoshade/text"]]).emit(
    undefined,
    (path, text) => {
      files[relative(pathOf(""), path).replaceAll("\\", "/")] = text;
    },
  );
  return files;
}

/** Reads the TSDoc of everything that the package exports. */
export function readTSDoc(): Documented[] {
  const program = programOf(Object.values(ENTRY_POINTS));
  const checker = program.getTypeChecker();
  const summaryOf = (symbol: ts.Symbol): string =>
    ts.displayPartsToString(symbol.getDocumentationComment(checker)).replace(/\s+/g, " ");

  function parametersOf(symbol: ts.Symbol): string | undefined {
    const signatures = checker.getTypeOfSymbol(symbol).getCallSignatures();
    const parameters = signatures.findLast((signature) => signature.getDeclaration())?.getDeclaration().parameters;
    const written = parameters?.map(
      ({ dotDotDotToken, name, questionToken, initializer }) =>
        `${dotDotDotToken ? "..." : ""}${name.getText()}${questionToken || initializer ? "?" : ""}`,
    );
    return written?.filter((name) => name !== "this" && name !== "...extra").join(", ");
  }

  const resolved = (symbol: ts.Symbol): ts.Symbol =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  const entries = Object.entries(ENTRY_POINTS).map(([entry, file]) => {
    const module = checker.getSymbolAtLocation(program.getSourceFile(pathOf(file)) as ts.SourceFile) as ts.Symbol;
    return { entry, exports: checker.getExportsOfModule(module) };
  });
  const exportedSymbols = new Set(entries.flatMap(({ exports }) => exports.map(resolved)));

  /** Its own members, after those that a class inherits from a base that is not exported, and so has no entry. */
  function membersOf(symbol: ts.Symbol): ts.Symbol[] {
    const isClass = symbol.flags & ts.SymbolFlags.Class;
    const bases = isClass ? (checker.getDeclaredTypeOfSymbol(symbol).getBaseTypes() ?? []) : [];
    const inherited = bases
      .flatMap((base) => (exportedSymbols.has(base.symbol) ? [] : membersOf(base.symbol)))
      .filter((member) => member.flags & ts.SymbolFlags.Method && !symbol.members?.has(member.escapedName));
    return [...inherited, ...(symbol.members?.values() ?? [])];
  }

  // A type that is exported twice is listed once, under its name at the top level if it has one.
  const homes = new Map(
    entries.flatMap(({ exports }) => exports.map((symbol) => [resolved(symbol), symbol] as const)).reverse(),
  );

  function describe(entry: string, name: string, exported: ts.Symbol): Documented[] {
    const symbol = resolved(exported);
    if (symbol.flags & ts.SymbolFlags.Module)
      return checker.getExportsOfModule(symbol).flatMap((member) => describe(entry, `${name}.${member.name}`, member));
    const isClass = Boolean(symbol.flags & ts.SymbolFlags.Class);
    const isType = isClass || !(symbol.flags & ts.SymbolFlags.Value);
    if (isType && (homes.get(symbol) ?? exported) !== exported) return [];
    const members = membersOf(symbol).filter((member) => {
      const isPrivate =
        member.valueDeclaration &&
        ts.getCombinedModifierFlags(member.valueDeclaration) & ts.ModifierFlags.NonPublicAccessibilityModifier;
      const isInternal = member.getJsDocTags().some((tag) => tag.name === "internal");
      return !isPrivate && !isInternal && /^[a-z]/.test(member.name) && summaryOf(member);
    });
    const isMethod = (member: ts.Symbol): boolean => Boolean(member.flags & ts.SymbolFlags.Method);
    const fields = members
      .filter((member) => !isMethod(member))
      .map((member) => ({ name: member.name, summary: summaryOf(member) }));
    const self = {
      name,
      entry,
      isType,
      parameters: isType ? undefined : parametersOf(symbol),
      summary: summaryOf(symbol),
      fields,
    };
    return [self, ...members.filter(isMethod).flatMap((member) => describe(entry, `${name}.${member.name}`, member))];
  }

  return entries.flatMap(({ entry, exports }) => exports.flatMap((symbol) => describe(entry, symbol.name, symbol)));
}
