// A stack machine whose switch runs a program that sums Collatz step counts.
const PUSH = 0,
  LOAD = 1,
  STORE = 2,
  ADD = 3,
  MUL = 4,
  AND = 5,
  SHR = 6,
  LESS = 7,
  JUMP = 8,
  JUMP_IF_ZERO = 9,
  HALT = 10;
const program = [
  /* 0 */ LOAD,
  0,
  STORE,
  1,
  /* 4 */ PUSH,
  1,
  LOAD,
  1,
  LESS,
  JUMP_IF_ZERO,
  46,
  /* 11 */ LOAD,
  2,
  PUSH,
  1,
  ADD,
  STORE,
  2,
  LOAD,
  1,
  PUSH,
  1,
  AND,
  JUMP_IF_ZERO,
  37,
  /* 25 */ LOAD,
  1,
  PUSH,
  3,
  MUL,
  PUSH,
  1,
  ADD,
  STORE,
  1,
  JUMP,
  4,
  /* 37 */ LOAD,
  1,
  PUSH,
  1,
  SHR,
  STORE,
  1,
  JUMP,
  4,
  /* 46 */ LOAD,
  2,
  HALT,
];

function execute(code, slots) {
  const stack = [];
  for (let pc = 0; ; ) {
    switch (code[pc++]) {
      case PUSH:
        stack.push(code[pc++]);
        break;
      case LOAD:
        stack.push(slots[code[pc++]]);
        break;
      case STORE:
        slots[code[pc++]] = stack.pop();
        break;
      case ADD:
        stack.push(stack.pop() + stack.pop());
        break;
      case MUL:
        stack.push(stack.pop() * stack.pop());
        break;
      case AND:
        stack.push(stack.pop() & stack.pop());
        break;
      case SHR: {
        const by = stack.pop();
        stack.push(stack.pop() >> by);
        break;
      }
      case LESS: {
        const right = stack.pop();
        stack.push(stack.pop() < right ? 1 : 0);
        break;
      }
      case JUMP:
        pc = code[pc];
        break;
      case JUMP_IF_ZERO:
        pc = stack.pop() === 0 ? code[pc] : pc + 1;
        break;
      case HALT:
        return stack.pop();
      default:
        throw new Error('bad opcode at ' + (pc - 1));
    }
  }
}

function run() {
  let steps = 0;
  for (let n = 1; n <= 3000; n++) steps += execute(program, [n, 0, 0]);
  return steps;
}
