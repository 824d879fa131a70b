// Lets Prettier format AssemblyScript, which allows decorators on functions, constants and enums. The decorators of a
// top-level declaration pass through the TypeScript parser as a comment.
import { printers as javascriptPrinters } from "prettier/plugins/estree";
import { parsers as typescriptParsers } from "prettier/plugins/typescript";

const { estree } = javascriptPrinters;
const DECORATORS = /^@\w+(?: @\w+)*(?= (?:export )?(?:function|const|enum) )/gm;

export const parsers = {
  kernel: {
    ...typescriptParsers.typescript,
    astFormat: "kernel",
    preprocess: (text) => text.replace(DECORATORS, "/*$&*/"),
  },
};

export const printers = {
  kernel: {
    ...estree,
    printComment: (path, options) =>
      path.node.value.startsWith("@") ? path.node.value : estree.printComment(path, options),
  },
};
