// Writes TypeScript twins of the kernel's exports and of its `@shared` classes, enums and constants, from the
// compiler's own layout. No offset or size is ever stated twice.
import { ElementKind } from "assemblyscript";
import { FOLDERS } from "./kernel-modules.js";

const SCALARS = { i32: "i32", u32: "u32", usize: "u32", f32: "f32", f64: "f64", bool: "u8" };
const BYTES = { u8: 1, i32: 4, u32: 4, f32: 4, f64: 8 };
/** The member of `Struct` that says where it starts in a view of elements of so many bytes. */
const FIRST_INDEX = { 1: "ptr", 4: "index32", 8: "index64" };
const ARRAYS = {
  u8: "Uint8Array",
  u16: "Uint16Array",
  i32: "Int32Array",
  u32: "Uint32Array",
  u64: "BigUint64Array",
  f32: "Float32Array",
  f64: "Float64Array",
};

const isShared = (element) => element.decoratorNodes?.some((node) => node.name.text === "shared");
const arrayOf = (type) =>
  type.getClass()?.prototype.name === "Values" ? ARRAYS[type.getClass().typeArguments[0]] : null;
const depthOf = ({ basePrototype }) => (basePrototype ? 1 + depthOf(basePrototype) : 0);
const structName = (type) => `${type.getClass().name}Struct`;

function typeOf(type) {
  if (arrayOf(type)) return `KernelArray<${arrayOf(type)}>`;
  if (type.getClass()) return structName(type);
  return { bool: "boolean", void: "void" }[type] ?? "number";
}

/** V8 always inlines a function that is short enough, so each accessor is one small expression. */
function field({ name, type, memoryOffset: offset }) {
  if (arrayOf(type)) return `readonly ${name}: ${typeOf(type)} = this.array(${offset}, ${arrayOf(type)});`;
  if (type.getClass()) {
    // A struct makes its parts when they are first read, unless it was pointed at another's.
    return [
      `#${name}: ${typeOf(type)} | undefined;`,
      `get ${name}(): ${typeOf(type)} { return this.#${name} || this.#${name}Anew(); }`,
      `#${name}Anew(): ${typeOf(type)} { return (this.${name} = new ${typeOf(type)}(this.arena)); }`,
      `set ${name}(value: ${typeOf(type)}) { this.#${name} = this.point(${offset}, value); }`,
    ].join("\n  ");
  }
  const view = SCALARS[type];
  if (!view) return null;
  const slot = `this.${FIRST_INDEX[BYTES[view]]} + ${offset / BYTES[view]}`;
  const [read, write] = view === "u8" ? [" !== 0", "+value"] : ["", "value"];
  return [
    `get ${name}(): ${typeOf(type)} { return ${view}View[${slot}]${read}; }`,
    `set ${name}(value: ${typeOf(type)}) { ${view}View[${slot}] = ${write}; }`,
  ].join("\n  ");
}

function struct(program, prototype) {
  const instance = program.resolver.resolveClass(prototype, null);
  const fields = [...instance.members.values()]
    .filter((member) => member.isField && !instance.base?.members.has(member.name))
    .map((member) => field(member.instance));
  const constructor = `constructor(arena: Arena, bytes = ${instance.nextMemoryOffset}) { super(arena, bytes); }`;
  const members = [...fields.filter(Boolean), constructor].join("\n  ");
  return `export class ${prototype.name}Struct extends ${instance.base?.name ?? ""}Struct {\n  ${members}\n}`;
}

function enumeration(element) {
  let next = 0;
  const members = element.declaration.values.map(({ name, initializer }) => {
    if (initializer) next = Number(initializer.range.toString());
    return `${name.text} = ${next++}`;
  });
  return `export const enum ${element.name} { ${members.join(", ")} }`;
}

function wrapper(program, folder, name, prototype) {
  const { parameterTypes, returnType } = program.resolver.resolveFunction(prototype, null).signature;
  const names = prototype.declaration.signature.parameters.map((parameter) => parameter.name.text);
  const parameters = names.map((parameter, i) => `${parameter}: ${typeOf(parameterTypes[i])}`);
  const values = names.map((parameter, i) => {
    if (parameterTypes[i].getClass()) return `${parameter}.ptr`;
    return typeOf(parameterTypes[i]) === "boolean" ? `+${parameter}` : parameter;
  });
  const call = `${folder}Exports.${name}(${values.join(", ")})`;
  const body = { void: call, boolean: `return ${call} !== 0` }[typeOf(returnType)] ?? `return ${call}`;
  return `export function ${name}(${parameters.join(", ")}): ${typeOf(returnType)} { ${body}; }`;
}

/** The twins of all that a compiled module holds of `folders`, each as a declaration. */
export function declarationsOf(program, folders) {
  const parts = [];
  // A class must come after the one that it extends.
  const shared = [...new Set(program.elementsByName.values())].filter(isShared);
  for (const element of shared.sort((a, b) => depthOf(a) - depthOf(b))) {
    if (element.kind === ElementKind.ClassPrototype) parts.push(struct(program, element));
    else if (element.kind === ElementKind.Enum) parts.push(enumeration(element));
    else parts.push(`export const ${element.name} = ${element.declaration.initializer.range.toString()};`);
  }
  for (const folder of folders) {
    const { exports } = program.filesByName.get(`assembly/${folder}/exports`);
    for (const [name, element] of exports) parts.push(wrapper(program, folder, name, element));
  }
  return parts;
}

/** The source of `bindings.ts`, from the declarations of all modules. Those that they share appear once. */
export function bindingsSource(declarations) {
  const imports = [
    'import { f32View, f64View, i32View, u32View, u8View } from "../instance.js";',
    'import { type Arena, type KernelArray, Struct } from "../memory.js";',
    `import { ${FOLDERS.map((folder) => `${folder}Exports`).join(", ")} } from "./modules.js";`,
  ];
  return `${[...imports, ...new Set(declarations)].join("\n")}\n`;
}
