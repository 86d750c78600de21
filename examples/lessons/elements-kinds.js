// An array's shape records the most general thing that it has held, and that decides how its elements are stored.
//
//   seafan --allow-natives-syntax examples/lessons/elements-kinds.js

function show(step, array) {
  const type = %HasSmiElements(array) ? 'SMI_' : %HasDoubleElements(array) ? 'DOUBLE_' : '';
  const layout = %HasDictionaryElements(array) ? 'DICTIONARY' : %HasHoleyElements(array) ? 'HOLEY' : 'PACKED';
  console.log(`${step.padEnd(18)}${layout}_${type}ELEMENTS`);
}

const a = [1, 2, 3];
show('[1, 2, 3]', a);
a.push(4.5);
show('push(4.5)', a);
a.push('five');
show('push("five")', a);
a.length = 3;
show('length = 3', a);
a[10] = 5;
show('a[10] = 5', a);
a[4294967294] = 1;
show('a[4294967294] = 1', a);

const gapped = [1, 2, 3];
gapped[10] = 5;
%DebugPrint(gapped);
