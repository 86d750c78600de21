// A module that Seafan lacks can be imported and extended, and a call names it.
// modes: default no-opt baseline
import { spawn } from 'node:child_process';
import http from 'node:http';
import { builtinModules } from 'node:module';
import { runInNewContext } from 'node:vm';
import { Worker, isMainThread } from 'node:worker_threads';

class Agent extends http.Agent {}
for (const action of [spawn, () => new Agent(), () => new Worker(), runInNewContext]) {
  try {
    action();
  } catch (error) {
    console.log(error.code, error.message);
  }
}
const namespaces = await Promise.all(builtinModules.map((name) => import(name)));
console.log(isMainThread, namespaces.every((namespace) => Object.keys(namespace).length > 1));
await import('node:nonsense').catch((error) => console.log(error.code, error.message));
