// The web's class of errors, whose kind is its `name`.

// The old numeric codes, from 1: the constant, then the name that has that code, if one does.
const CODES = `INDEX_SIZE:IndexSize DOMSTRING_SIZE HIERARCHY_REQUEST:HierarchyRequest WRONG_DOCUMENT:WrongDocument
  INVALID_CHARACTER:InvalidCharacter NO_DATA_ALLOWED NO_MODIFICATION_ALLOWED:NoModificationAllowed NOT_FOUND:NotFound
  NOT_SUPPORTED:NotSupported INUSE_ATTRIBUTE:InUseAttribute INVALID_STATE:InvalidState SYNTAX:Syntax
  INVALID_MODIFICATION:InvalidModification NAMESPACE:Namespace INVALID_ACCESS:InvalidAccess VALIDATION
  TYPE_MISMATCH:TypeMismatch SECURITY:Security NETWORK:Network ABORT:Abort URL_MISMATCH:URLMismatch
  QUOTA_EXCEEDED:QuotaExceeded TIMEOUT:Timeout INVALID_NODE_TYPE:InvalidNodeType DATA_CLONE:DataClone`
  .split(/\s+/)
  .map((row) => row.split(':'));

class DOMException extends Error {
  #message;
  #name;

  // `name` may be an object with a `name` and a `cause`.
  constructor(message = '', name = 'Error') {
    const options = typeof name === 'object' && name !== null ? name : { name };
    super(undefined, options);
    this.#message = `${message}`;
    this.#name = `${options.name ?? 'Error'}`;
  }

  get message() {
    return this.#message;
  }

  get name() {
    return this.#name;
  }

  get code() {
    return CODES.findIndex(([, name]) => name && `${name}Error` === this.#name) + 1;
  }
}
Object.defineProperty(DOMException.prototype, Symbol.toStringTag, { value: 'DOMException', configurable: true });
CODES.forEach(([constant], index) => {
  for (const holder of [DOMException, DOMException.prototype])
    Object.defineProperty(holder, `${constant}_ERR`, { value: index + 1, enumerable: true });
});

return { DOMException };
