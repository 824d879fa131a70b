// Compares the exports of released declaration files with the present ones.
import ts from "typescript";
import { isReadonly, TypeComparer } from "./compare-types.js";

/** The declaration file of each entry, by the entry's name. */
export type Entries = Record<string, string>;

const OPTIONS: ts.CompilerOptions = {
  strict: true,
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  types: [],
};

const libraries = new Map<string, ts.SourceFile | undefined>();

/** TypeScript's own library files are parsed once for all programs. */
export function programOf(files: string[]): ts.Program {
  const host = ts.createCompilerHost(OPTIONS);
  const read = host.getSourceFile;
  host.getSourceFile = (file, version) => {
    if (!file.startsWith(host.getDefaultLibLocation!())) return read(file, version);
    if (!libraries.has(file)) libraries.set(file, read(file, version));
    return libraries.get(file);
  };
  const program = ts.createProgram(files, OPTIONS, host);
  // A name that cannot be resolved would be `any`, which hides every change.
  const errors = ownFilesOf(program).flatMap((file) => program.getSemanticDiagnostics(file));
  errors.push(...program.getOptionsDiagnostics());
  if (errors.length > 0) throw new Error(ts.formatDiagnostics(errors, host));
  return program;
}

export function ownFilesOf(program: ts.Program): ts.SourceFile[] {
  return program.getSourceFiles().filter((file) => !program.isSourceFileDefaultLibrary(file));
}

function exportsOf(program: ts.Program, file: string): Map<string, ts.Symbol> {
  const checker = program.getTypeChecker();
  const module = checker.getSymbolAtLocation(program.getSourceFile(file)!);
  const resolve = (symbol: ts.Symbol): ts.Symbol =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  return new Map((module ? checker.getExportsOfModule(module) : []).map((symbol) => [symbol.name, resolve(symbol)]));
}

/** The types that the library's functions and the methods of its classes return, alone or inside another type. */
function returnedTypes(program: ts.Program): Set<ts.Type> {
  const types = new Set<ts.Type>();
  function visit(node: ts.Node, isInResult: boolean): void {
    if (isInResult && ts.isTypeReferenceNode(node)) types.add(program.getTypeChecker().getTypeFromTypeNode(node));
    const result = ts.isFunctionDeclaration(node) || ts.isMethodDeclaration(node) ? node.type : undefined;
    ts.forEachChild(node, (child) => visit(child, isInResult || child === result));
  }
  for (const file of ownFilesOf(program)) visit(file, false);
  return types;
}

/**
 * Whether only the library makes values of a type, so that it may gain required members although functions take it.
 * That holds for a class, and for a result such as `Path` that has only methods and read-only members.
 */
function isHandle(type: ts.Type, returned: Set<ts.Type>): boolean {
  const isFixed = (member: ts.Symbol): boolean => isReadonly(member) || (member.flags & ts.SymbolFlags.Method) !== 0;
  return type.isClass() || (type.isClassOrInterface() && returned.has(type) && type.getProperties().every(isFixed));
}

/** The least and the most type arguments that a type takes. */
function arityOf({ declarations }: ts.Symbol): [number, number] {
  const parameters = (declarations![0] as ts.InterfaceDeclaration).typeParameters ?? [];
  return [parameters.filter((parameter) => !parameter.default).length, parameters.length];
}

/** Lists the changes that could break a program which compiled against the released declarations. */
export function compareDeclarations(released: Entries, present: Entries): string[] {
  const program = programOf([...Object.values(released), ...Object.values(present)]);
  const checker = program.getTypeChecker();
  const faults: string[] = [];
  const values: [ts.Symbol, ts.Symbol][] = [];
  const types: [ts.Symbol, ts.Symbol][] = [];
  for (const [entry, file] of Object.entries(released)) {
    const presentExports = entry in present ? exportsOf(program, present[entry]) : undefined;
    for (const [name, old] of exportsOf(program, file)) {
      const now = presentExports?.get(name);
      for (const [kind, flags, pairs] of [
        ["value", ts.SymbolFlags.Value, values],
        ["type", ts.SymbolFlags.Type, types],
      ] as const) {
        if (!(old.flags & flags)) continue;
        if (now && now.flags & flags) pairs.push([old, now]);
        else faults.push(`${entry} no longer exports the ${kind} ${name}`);
      }
    }
  }

  const declared = (symbol: ts.Symbol): ts.Type => checker.getDeclaredTypeOfSymbol(symbol);
  const returned = returnedTypes(program);
  const handles = types.filter(([old]) => isHandle(declared(old), returned));
  const comparer = new TypeComparer(program, new Map(handles.map(([old, now]) => [declared(old), declared(now)])));
  for (const [old, now] of values) {
    faults.push(...comparer.compare(checker.getTypeOfSymbol(old), checker.getTypeOfSymbol(now), "output", old.name));
  }
  for (const [old, now] of types) {
    const [[oldLeast, oldMost], [least, most]] = [arityOf(old), arityOf(now)];
    if (least > oldLeast || most < oldMost) faults.push(`${old.name} takes other type arguments`);
    // The values above have checked each use of a type in its own direction. Here either direction will do.
    const asOutput = comparer.compare(declared(old), declared(now), "output", old.name);
    const asInput = comparer.compare(declared(old), declared(now), "input", old.name);
    if (asOutput.length > 0) faults.push(...asInput);
  }
  return [...new Set(faults)];
}
