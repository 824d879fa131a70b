// Compares a released type with its present form, member by member. TypeScript's assignability cannot do this job: it
// lets optional members vanish and methods' parameters narrow, and it refuses any two classes with #private members.
import ts from "typescript";

/** An input goes from the user to the library, and may widen. An output comes back, and may gain members. */
export type Direction = "input" | "output";

const {
  Any,
  BooleanLiteral,
  Intersection,
  Null,
  Object: ObjectFlag,
  TypeParameter,
  Undefined,
  Unknown,
  Void,
} = ts.TypeFlags;

const opposite = (direction: Direction): Direction => (direction === "input" ? "output" : "input");
const alternativesOf = (type: ts.Type): ts.Type[] => (type.isUnion() ? type.types : [type]);
const isNullish = (type: ts.Type): boolean => (type.flags & (Null | Undefined | Void)) !== 0;
const isObject = (type: ts.Type): boolean => (type.flags & (ObjectFlag | Intersection)) !== 0;
const isOptional = (member: ts.Symbol): boolean => (member.flags & ts.SymbolFlags.Optional) !== 0;
const targetOf = (type: ts.Type): ts.Type | undefined => (type as ts.TypeReference).target;

function hasModifier(declaration: ts.Declaration | undefined, flags: ts.ModifierFlags): boolean {
  return declaration !== undefined && (ts.getCombinedModifierFlags(declaration) & flags) !== 0;
}

function isPublic(declaration: ts.Declaration | undefined): boolean {
  return !hasModifier(declaration, ts.ModifierFlags.NonPublicAccessibilityModifier);
}

export function isReadonly({ flags, valueDeclaration }: ts.Symbol): boolean {
  const isGetterAlone = (flags & ts.SymbolFlags.Accessor) === ts.SymbolFlags.GetAccessor;
  return isGetterAlone || hasModifier(valueDeclaration, ts.ModifierFlags.Readonly);
}

/** The name of a class, an interface or an alias, unless it has type arguments that tell its uses apart. */
function nameOf(type: ts.Type): string | undefined {
  if (type.aliasSymbol) return type.aliasTypeArguments ? undefined : type.aliasSymbol.name;
  return type.isClassOrInterface() ? type.symbol.name : undefined;
}

function requiredCount({ parameters }: ts.Signature): number {
  const declarations = parameters.map(({ valueDeclaration }) => valueDeclaration as ts.ParameterDeclaration);
  return declarations.filter(({ questionToken, dotDotDotToken }) => !questionToken && !dotDotDotToken).length;
}

/** Each method returns the breaking changes that it finds, as sentences that start with `where`. */
export class TypeComparer {
  readonly #program: ts.Program;
  readonly #checker: ts.TypeChecker;
  readonly #handles: Map<ts.Type, ts.Type>;
  readonly #compared: Record<Direction, Map<ts.Type, Map<ts.Type, string[]>>> = { input: new Map(), output: new Map() };

  /** `handles` gives the present form of each released type that users get from the library and never make. */
  constructor(program: ts.Program, handles: Map<ts.Type, ts.Type>) {
    this.#program = program;
    this.#checker = program.getTypeChecker();
    this.#handles = handles;
  }

  /** Every released alternative of a union must remain, except that an output may stop being null or undefined. */
  compare(released: ts.Type, present: ts.Type, direction: Direction, where: string): string[] {
    if (released === present || present.flags & Any) return [];
    // A type that has become a parameter is compared with that parameter's default.
    const standIn = present.flags & ~released.flags & TypeParameter && present.getDefault();
    if (standIn) return this.compare(released, standIn, direction, where);
    if (direction === "input" ? present.flags & Unknown : released.flags & (Void | Unknown)) return [];
    const [before, after] = [alternativesOf(released), alternativesOf(present)];
    const unmatched = new Set(after);
    const faults: string[] = [];
    for (const old of before) {
      const trials = after.map((now) => this.#compareAlternatives(old, now, direction, where));
      const match = after.find((_, i) => trials[i]?.length === 0);
      const namesake = after.findIndex((now, i) => trials[i] && nameOf(now) === nameOf(old));
      if (match) unmatched.delete(match);
      else if (direction === "output" && isNullish(old)) continue;
      else if (namesake >= 0) faults.push(...trials[namesake]!);
      else faults.push(`${where} ${direction === "input" ? "no longer accepts" : "is no longer"} ${this.#show(old)}`);
    }
    if (direction === "input" || faults.length > 0) return faults;

    // An output that was one of several things may gain more of them. Any other must not become a union.
    const isChoice = before.filter((type) => !isNullish(type) && !(type.flags & BooleanLiteral)).length > 1;
    const added = [...unmatched].filter((type) => isNullish(type) || !isChoice);
    return added.map((type) => `${where} may now be ${this.#show(type)}`);
  }

  /** Returns `undefined` for types that are too unlike to compare in detail. */
  #compareAlternatives(old: ts.Type, now: ts.Type, direction: Direction, where: string): string[] | undefined {
    const checker = this.#checker;
    if (old === now) return [];
    if (old.flags & now.flags & TypeParameter) {
      const [before, after] = [old, now].map((type) => type.getConstraint() ?? checker.getUnknownType());
      return this.compare(before, after, "input", `${where}'s type parameter`);
    }
    const handle = direction === "input" && this.#handles.get(old);
    if (handle) return checker.isTypeAssignableTo(handle, now) ? [] : undefined;

    if (isObject(old) && isObject(now)) {
      if (this.#isBuiltIn(old) && this.#isBuiltIn(now)) return this.#compareBuiltIns(old, now, direction, where);
      if (!this.#isBuiltIn(old) && !this.#isBuiltIn(now)) return this.#compareOnce(old, now, direction, where);
    }
    // An output must stay the same, so that a constant keeps its value.
    const fits =
      checker.isTypeAssignableTo(old, now) && (direction === "input" || checker.isTypeAssignableTo(now, old));
    return fits ? [] : undefined;
  }

  #isBuiltIn(type: ts.Type): boolean {
    if (this.#checker.isTupleType(type)) return true;
    const declaration = type.getSymbol()?.declarations?.[0];
    if (!declaration || !ts.isInterfaceDeclaration(declaration)) return false;
    return this.#program.isSourceFileDefaultLibrary(declaration.getSourceFile());
  }

  /** Arrays, tuples, promises and the like: the container must still fit, and so must what it holds. */
  #compareBuiltIns(old: ts.Type, now: ts.Type, direction: Direction, where: string): string[] | undefined {
    const checker = this.#checker;
    const [from, to] = direction === "input" ? [old, now] : [now, old];
    const isList = checker.isArrayType(from) || (checker.isTupleType(from) && checker.isTupleType(to));
    // So an array fits a readonly array, an ArrayLike and an Iterable.
    const listFits = isList && to.getProperties().every(({ escapedName }) => this.#membersOf(from).has(escapedName));
    if (!listFits && (!targetOf(old) || targetOf(old) !== targetOf(now))) {
      return checker.isTypeAssignableTo(from, to) ? [] : undefined;
    }
    const [before, after] = [old, now].map((type) => checker.getTypeArguments(type as ts.TypeReference));
    if (checker.isTupleType(old) && after.length < before.length) return undefined;
    return before.slice(0, after.length).flatMap((type, i) => this.compare(type, after[i], direction, `${where}[]`));
  }

  /** Remembers each pair of object types, which also ends the recursion of types that refer to themselves. */
  #compareOnce(old: ts.Type, now: ts.Type, direction: Direction, where: string): string[] {
    const faultsOf = this.#compared[direction].get(old) ?? new Map<ts.Type, string[]>();
    this.#compared[direction].set(old, faultsOf);
    if (!faultsOf.has(now)) {
      faultsOf.set(now, []);
      const name = nameOf(old) ?? where;
      faultsOf.set(now, [
        ...this.#compareMembers(old, now, direction, name),
        ...this.#compareIndexes(old, now, direction, name),
        ...this.#compareOverloads(old.getCallSignatures(), now.getCallSignatures(), direction, name),
        ...this.#compareOverloads(this.#constructorsOf(old), this.#constructorsOf(now), direction, `new ${name}`),
      ]);
    }
    return faultsOf.get(now)!;
  }

  #membersOf(type: ts.Type): Map<ts.__String, ts.Symbol> {
    const members = type
      .getProperties()
      .filter((member) => isPublic(member.valueDeclaration) && member.name[0] !== "#");
    return new Map(members.map((member) => [member.escapedName, member]));
  }

  #constructorsOf(type: ts.Type): ts.Signature[] {
    if (hasModifier(type.getSymbol()?.valueDeclaration, ts.ModifierFlags.Abstract)) return [];
    return type.getConstructSignatures().filter(({ declaration }) => isPublic(declaration));
  }

  #compareMembers(old: ts.Type, now: ts.Type, direction: Direction, where: string): string[] {
    const checker = this.#checker;
    const [before, after] = [this.#membersOf(old), this.#membersOf(now)];
    const pathOf = (member: ts.Symbol): string => `${where}.${checker.symbolToString(member)}`;
    const faults = [...before].flatMap(([name, was]) => {
      const is = after.get(name);
      const path = pathOf(was);
      if (!is) return [`${path} is gone`];
      if (direction === "input" && isOptional(was) && !isOptional(is)) return [`${path} is now required`];
      if (direction === "output" && !isReadonly(was) && isReadonly(is)) return [`${path} is now read-only`];
      return this.compare(checker.getTypeOfSymbol(was), checker.getTypeOfSymbol(is), direction, path);
    });
    const added = [...after.values()].filter((member) => !before.has(member.escapedName));
    const demanded = direction === "input" ? added.filter((member) => !isOptional(member)) : [];
    return [...faults, ...demanded.map((member) => `${pathOf(member)} is new and required`)];
  }

  #compareIndexes(old: ts.Type, now: ts.Type, direction: Direction, where: string): string[] {
    const indexes = this.#checker.getIndexInfosOfType(now);
    return this.#checker.getIndexInfosOfType(old).flatMap(({ keyType, type }) => {
      const path = `${where}[${this.#show(keyType)}]`;
      const index = indexes.find((candidate) => candidate.keyType === keyType);
      const value = index?.type ?? now.getStringIndexType();
      return value ? this.compare(type, value, direction, path) : [`${path} is gone`];
    });
  }

  #compareOverloads(
    before: readonly ts.Signature[],
    after: readonly ts.Signature[],
    direction: Direction,
    where: string,
  ): string[] {
    return before.flatMap((old) => {
      const trials = after.map((now) => this.#compareSignatures(old, now, direction, where));
      return trials.sort((a, b) => a.length - b.length)[0] ?? [`${where} can no longer be called`];
    });
  }

  /** A function that is an input is a callback: the library passes its arguments, and the user returns its result. */
  #compareSignatures(old: ts.Signature, now: ts.Signature, direction: Direction, where: string): string[] {
    const faults = old.parameters.flatMap(({ name }, i) => {
      const path = `${where}(${name})`;
      if (i >= now.parameters.length) return [`${path} is gone`];
      return this.compare(
        old.getTypeParameterAtPosition(i),
        now.getTypeParameterAtPosition(i),
        opposite(direction),
        path,
      );
    });
    if (direction === "output" && requiredCount(now) > requiredCount(old))
      faults.push(`${where} requires more arguments`);
    return [...faults, ...this.compare(old.getReturnType(), now.getReturnType(), direction, `${where}()`)];
  }

  #show(type: ts.Type): string {
    return this.#checker.typeToString(type);
  }
}
