// Every value is one 64-bit word, and its lowest two bits say how to read the rest.
//
//   seafan --allow-natives-syntax examples/lessons/tags.js

%DebugPrint(5);
%DebugPrint(2 ** 31); // one more than the largest Smi
%DebugPrint(1e100); // too large for an immediate double
%DebugPrint(undefined);
%DebugPrint('coral');
