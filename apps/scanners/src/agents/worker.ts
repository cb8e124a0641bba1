import { parentPort } from 'node:worker_threads';
import { type Task, TASKS } from './tasks.js';

// An error ends the thread, and the pool starts another.
parentPort?.on('message', (task: string) => {
  const { name, args } = JSON.parse(task) as Task;
  parentPort?.postMessage(Reflect.apply(TASKS[name], undefined, args));
});
