// One frame of a stack trace, as V8 shows it to Error.prepareStackTrace. Receivers and functions are not kept.
const makeCallSite = (text, name, isConstructor, file, line, column) => ({
  getFunctionName: () => name || null,
  getFileName: () => file,
  getScriptNameOrSourceURL: () => file,
  getLineNumber: () => line,
  getColumnNumber: () => column,
  getMethodName: () => null,
  getTypeName: () => null,
  getThis: () => undefined,
  getFunction: () => undefined,
  getEvalOrigin: () => undefined,
  isConstructor: () => isConstructor,
  isNative: () => file === null,
  isToplevel: () => !isConstructor,
  isEval: () => false,
  isAsync: () => false,
  toString: () => text,
});

return { makeCallSite };
