/** Turns the simple ES modules that scratch projects are written in into what jest runs with no transform. */
export function toCommonJs(source) {
  return source
    .replace(
      /^( *)import (?:\* as )?(\{[^}]*}|\w+) from ('[^']+')/gm,
      (_, indent, names, from) => `${indent}const ${names.replaceAll(' as ', ': ')} = require(${from})`,
    )
    .replace(
      /^( *)export (const|(?:async )?function) (\w+)/gm,
      '$1Object.defineProperty(exports, "$3", { get: () => $3 }); $2 $3',
    )
    .replace(/\bvi\./g, 'jest.')
}
