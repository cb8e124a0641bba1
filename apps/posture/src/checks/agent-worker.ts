import { parentPort, workerData } from 'node:worker_threads';
import { analyseAgent } from '#agent-analysis';

const agent = JSON.parse(workerData as string) as Parameters<typeof analyseAgent>[0];
parentPort?.postMessage(analyseAgent(agent));
