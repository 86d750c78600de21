// Node's `tty`.

return {
  isatty: (fd) => Number.isInteger(fd) && fd >= 0 && fd < 2 ** 31 && native.isTerminal(fd),
  WriteStream: require('streams').terminalClass(),
  ...require('exports').refusals('node:tty', 'ReadStream'),
};
